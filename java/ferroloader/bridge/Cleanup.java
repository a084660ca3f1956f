package ferroloader.bridge;

import java.lang.ref.Cleaner;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Frees what Rust holds for an object that is dropped without being closed. */
public final class Cleanup {
  private static final long LEAST_GROWTH = 48 << 20;
  private static final String QUEUE = "Ljava/lang/ref/ReferenceQueue;";

  // Guarded by the class's lock.
  private static @Nullable Cleaner cleaner;
  private static long leastHeld;

  private Cleanup() {}

  /** Runs {@code action}, which must not refer to {@code owner}, when that is collected. */
  public static Cleaner.Cleanable register(Object owner, Runnable action) {
    if (hasGrown()) {
      System.gc();
    }
    return cleaner().register(owner, action);
  }

  /**
   * The collector cannot see native memory, and our owners make too little garbage to wake it. So,
   * as direct buffers do, ask it once that memory has grown by more than a collection costs.
   */
  private static synchronized boolean hasGrown() {
    long held = Native.memoryHeld();
    leastHeld = Math.min(leastHeld, held);
    if (held - leastHeld < LEAST_GROWTH) {
      return false;
    }
    Runtime runtime = Runtime.getRuntime();
    long heap = runtime.totalMemory() - runtime.freeMemory();
    if (held - leastHeld < Math.max(leastHeld, heap / 4)) {
      return false;
    }
    leastHeld = held;
    return true;
  }

  /**
   * One that only this class holds, and that the thread of the JDK's common cleaner serves. Any
   * other would hold our actions from a root, and with them a redeployed host that bundles us.
   */
  private static synchronized Cleaner cleaner() {
    if (cleaner == null) {
      try {
        Class<?> factory = Internals.type("jdk.internal.ref.CleanerFactory");
        Object common =
            stateOf(Internals.require(factory, null, "commonCleaner", "Ljava/lang/ref/Cleaner;"));
        Object queue = Internals.require(common.getClass(), common, "queue", QUEUE);
        Object own = Objects.requireNonNull(Internals.invoke(Cleaner.class, null, "<init>", "()V"));
        Internals.set(common.getClass(), stateOf(own), "queue", QUEUE, queue);
        cleaner = (Cleaner) own;
      } catch (LinkageError unknown) {
        cleaner = Cleaner.create();
      }
    }
    return cleaner;
  }

  private static Object stateOf(Object cleaner) {
    return Internals.require(Cleaner.class, cleaner, "impl", "Ljdk/internal/ref/CleanerImpl;");
  }
}
