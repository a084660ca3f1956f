package ferroloader.loading;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/**
 * One lock for each class name, for as long as someone can reach it. The JDK keeps its locks for
 * ever.
 *
 * <p>Names are spread over shards. A lock refers to its shard and nothing else does, except weakly,
 * so the collector takes a whole shard once none of its locks is in use, and nothing needs
 * sweeping.
 */
public final class LoadingLocks {
  private static final int SHARD_BITS = 6;

  /** Written under this object's lock. A read that races sees null, and takes that lock. */
  private final @Nullable WeakReference<?>[] shards = new WeakReference<?>[1 << SHARD_BITS];

  public Object of(String name) {
    // The high bits of a product, since a shard spreads its own names by the low ones.
    int number = (name.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SHARD_BITS);
    HashMap<String, Object> shard = existing(number);
    if (shard == null) {
      shard = create(number);
    }
    synchronized (shard) {
      Object lock = new Object[] {shard};
      Object earlier = shard.putIfAbsent(name, lock);
      return earlier != null ? earlier : lock;
    }
  }

  @SuppressWarnings("unchecked") // Java has no arrays of generic types.
  private @Nullable HashMap<String, Object> existing(int number) {
    WeakReference<?> shard = shards[number];
    return shard == null ? null : (HashMap<String, Object>) shard.get();
  }

  private synchronized HashMap<String, Object> create(int number) {
    HashMap<String, Object> shard = existing(number);
    if (shard == null) {
      shard = new HashMap<>(128);
      shards[number] = new WeakReference<>(shard);
    }
    return shard;
  }
}
