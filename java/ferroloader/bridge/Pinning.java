package ferroloader.bridge;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a virtual thread on its carrier, by putting a native frame on its stack.
 *
 * <p>From JDK 24 on, a virtual thread that holds a class-loading lock can lose its carrier. Threads
 * that the JVM sends for a supertype wait for that lock and keep theirs, so once they have all the
 * carriers, the holder never runs again.
 */
public final class Pinning {
  private Pinning() {}

  /** Runs an action that throws nothing checked but {@code ClassNotFoundException}. */
  public static native @Nullable Class<?> call(Callable<@Nullable Class<?>> action)
      throws ClassNotFoundException;
}
