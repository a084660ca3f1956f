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

  record Message(boolean isWarning, String text) {}

  private Log() {}

  /** Says, once for the JVM, why the JDK is doing the work. */
  static void warnOfFallback(Throwable cause) {
    if (HAS_WARNED_OF_FALLBACK.compareAndSet(false, true)) {
      String message = "NativeClassLoader works as a plain URLClassLoader. " + cause.getMessage();
      try {
        logger().log(Level.WARNING, message);
      } catch (IllegalStateException | ExceptionInInitializerError stillStarting) {
        System.err.println(message); // There is no logger while the system loader is being made.
      }
    }
  }

  /** Has any records that wait passed on. */
  public static void passOn() {
    if (Native.hasLog() && IS_DRAINING.compareAndSet(false, true)) {
      Thread thread = new Thread(null, new Log(), Settings.product() + "-log", 0, false);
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
      for (Object taken : Native.takeLog(Message.class)) {
        Message message = (Message) taken;
        logger().log(message.isWarning ? Level.WARNING : Level.DEBUG, message.text);
      }
    } finally {
      IS_DRAINING.set(false);
      passOn();
    }
  }

  private static System.Logger logger() {
    return System.getLogger(Settings.product());
  }
}
