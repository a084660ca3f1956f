package ferroloader.bridge;

import java.lang.ref.Cleaner;

/** Frees a native handle once its owner is unreachable. A class, as a lambda is slow to start. */
public final class Cleanup implements Runnable {
  private static final Cleaner CLEANER = Cleaner.create();

  private final long handle;
  private final boolean isIndex;

  Cleanup(long handle, boolean isIndex) {
    this.handle = handle;
    this.isIndex = isIndex;
  }

  /** Runs {@code action}, which must not refer to {@code owner}, when that is collected. */
  public static Cleaner.Cleanable register(Object owner, Runnable action) {
    return CLEANER.register(owner, action);
  }

  @Override
  public void run() {
    if (isIndex) {
      NativeIndex.free(handle);
    } else {
      NativeStream.free(handle);
    }
  }
}
