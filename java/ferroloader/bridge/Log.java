package ferroloader.bridge;

import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Passes Rust's log records on to the {@code System.Logger} called {@code ferroloader}.
 *
 * <p>That happens on a thread of its own, because a logging back end loads classes and the thread
 * that made the record usually holds a class-loading lock. The thread ends when the queue is empty.
 * It is no daemon, so that a short program does not end before its warning is out.
 */
public final class Log implements Runnable {
  private static final AtomicBoolean IS_DRAINING = new AtomicBoolean();
  private static final AtomicBoolean HAS_WARNED_OF_FALLBACK = new AtomicBoolean();

  private Log() {}

  /** Logs at once. The caller must hold no class-loading lock. */
  public static void warn(String message) {
    logger().log(Level.WARNING, message);
  }

  /** Says, once for the JVM, why the JDK is doing the work. */
  public static void warnOfFallback(Throwable cause) {
    if (HAS_WARNED_OF_FALLBACK.compareAndSet(false, true)) {
      warn("NativeClassLoader works as a plain URLClassLoader. " + cause.getMessage());
    }
  }

  static void drainSoon() {
    if (IS_DRAINING.compareAndSet(false, true)) {
      Thread thread = new Thread(null, new Log(), "ferroloader-log", 0, false);
      thread.setDaemon(false);
      try {
        thread.start();
      } catch (OutOfMemoryError noThreadToSpare) {
        IS_DRAINING.set(false); // The records wait for the next search.
      }
    }
  }

  @Override
  public void run() {
    try {
      Packet records = new Packet(takeRecords());
      for (long left = records.number(); left > 0; left--) {
        logger().log(records.flag() ? Level.WARNING : Level.DEBUG, records.text());
      }
    } finally {
      IS_DRAINING.set(false);
      NativeIndex.passOnLog();
    }
  }

  private static System.Logger logger() {
    return System.getLogger("ferroloader");
  }

  private static native byte[] takeRecords();
}
