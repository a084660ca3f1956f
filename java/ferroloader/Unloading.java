package ferroloader;

import ferroloader.bridge.Native;
import ferroloader.bridge.NativeLibrary;
import ferroloader.unload.Sweep;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * A class loader on its way out: what was undone for it, whether it has gone, and if not, why. It
 * holds the loader weakly.
 *
 * <pre>{@code
 * Unloading unloading = loader.unload();
 * loader = null;
 * assertTrue(
 *     unloading.awaitCollection(Duration.ofSeconds(5)), () -> unloading.whyRetained().toString());
 * }</pre>
 */
public final class Unloading {
  private final Reference<ClassLoader> loader;
  private final List<String> cleanups;
  private final List<String> failures;

  private Unloading(ClassLoader loader, List<String> cleanups, List<String> failures) {
    this.loader = new WeakReference<>(Objects.requireNonNull(loader));
    this.cleanups = List.copyOf(cleanups);
    this.failures = List.copyOf(failures);
  }

  /**
   * Watches any class loader, and changes nothing.
   *
   * @param loader expected to go
   * @return an unloading with no clean-ups
   */
  public static Unloading watch(ClassLoader loader) {
    return new Unloading(loader, List.of(), List.of());
  }

  /**
   * Does for any class loader what {@link NativeClassLoader#unload()} does.
   *
   * @param loader closed too, if it is {@link AutoCloseable}
   * @return what was done, and the means to see whether it was enough
   * @throws IllegalArgumentException if it is the system class loader or one above that
   * @throws UnsatisfiedLinkError if the native library does not load
   */
  public static Unloading unload(ClassLoader loader) {
    NativeLibrary.require();
    Sweep sweep = Sweep.run(loader);
    return new Unloading(loader, sweep.cleanups(), sweep.failures());
  }

  /** {@return what was undone, such as {@code deregister the JDBC driver org.h2.Driver}} */
  public List<String> cleanups() {
    return cleanups;
  }

  /** {@return the clean-ups that threw, each with its exception as text; the rest still ran} */
  public List<String> failures() {
    return failures;
  }

  /**
   * Calls {@link System#gc()}, at growing intervals, until the loader has gone. It does so at least
   * once for a loader that is still there.
   *
   * @param timeout when to give up
   * @return whether the loader has been collected
   * @throws InterruptedException if the thread is interrupted while it waits
   */
  public boolean awaitCollection(Duration timeout) throws InterruptedException {
    long start = System.nanoTime();
    long limit = Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
    for (long pause = 10_000_000; !collect(); pause *= 2) {
      long left = limit - (System.nanoTime() - start);
      if (left <= 0) {
        return false;
      }
      TimeUnit.NANOSECONDS.sleep(Math.min(pause, left));
    }
    return true;
  }

  /**
   * Searches the heap for the shortest chain of references that keeps the loader alive. The whole
   * JVM stands still meanwhile, for up to half a minute on a gigabyte of small objects.
   *
   * @return a value that prints well, and refers to none of the objects that it names
   * @throws UnsatisfiedLinkError if the native library does not load
   */
  public Retention whyRetained() {
    NativeLibrary.require();
    Object answer = Native.whyRetained(loader, ClassLoader.getSystemClassLoader(), Retention.class);
    return answer instanceof Retention found && !(found.path().isEmpty() && collect())
        ? found
        : new Retention(Retention.Kind.COLLECTED, List.of());
  }

  private boolean collect() {
    if (!loader.refersTo(null)) {
      System.gc();
    }
    return loader.refersTo(null);
  }
}
