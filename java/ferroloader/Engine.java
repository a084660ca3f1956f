package ferroloader;

import ferroloader.bridge.Log;
import ferroloader.bridge.NativeLibrary;
import ferroloader.bridge.Packet;
import ferroloader.search.ClassFile;
import ferroloader.search.SearchPath;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLStreamHandlerFactory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The working parts of one loader, and the counts of what they do. It never refers to the loader.
 */
final class Engine {
  final SearchPath search;
  final Delegation delegation;
  final @Nullable Profile profile;

  private final AtomicLong classesFound = new AtomicLong();
  private final AtomicLong misses = new AtomicLong();
  private final AtomicLong delegationNanos = new AtomicLong();
  private final AtomicLong findClassNanos = new AtomicLong();

  Engine(SearchPath search, Delegation delegation, @Nullable Profile profile) {
    this.search = search;
    this.delegation = delegation;
    this.profile = profile;
  }

  /** The parts of a parent-first loader over URLs, or null if the JDK's must do. */
  static @Nullable Engine ifAvailable(
      URL[] urls, @Nullable ClassLoader parent, @Nullable URLStreamHandlerFactory factory) {
    if (!isAvailable()) {
      return null;
    }
    SearchPath search = new SearchPath(factory, true);
    for (URL url : urls) {
      search.add(url);
    }
    return new Engine(search, new Delegation(parent), null);
  }

  /** Whether the native path can be used. If not, warns once, or fails where it is required. */
  static boolean isAvailable() {
    try {
      requireAvailable();
      return true;
    } catch (UnsatisfiedLinkError cause) {
      if ("required".equals(System.getProperty("ferroloader.native"))) {
        throw cause;
      }
      Log.warnOfFallback(cause);
      return false;
    }
  }

  @SuppressWarnings("removal") // Java 17 still has the security manager.
  static void requireAvailable() {
    if (System.getSecurityManager() != null) {
      throw new UnsatisfiedLinkError("Native reads would bypass the security manager's checks.");
    }
    NativeLibrary.load();
  }

  /** Returns {@code engine}, or throws the reason that there is none. */
  static Engine required(@Nullable Engine engine) {
    if (engine == null) {
      requireAvailable();
      throw new UnsatisfiedLinkError(
          "The loader was made while the native library was unavailable.");
    }
    return engine;
  }

  /** The class from whoever comes before the loader's own class path. */
  @Nullable Class<?> askBefore(String name) {
    long start = System.nanoTime();
    Class<?> found = delegation.classBefore(name);
    delegationNanos.addAndGet(System.nanoTime() - start);
    return found;
  }

  /** The class from whoever comes after it. */
  @Nullable Class<?> askAfter(String name) {
    Parent after = delegation.afterClass();
    if (after == null) {
      return null;
    }
    long start = System.nanoTime();
    Class<?> found = after.loadOrNull(name);
    delegationNanos.addAndGet(System.nanoTime() - start);
    return found;
  }

  @Nullable ClassFile locate(String name) throws IOException {
    ClassFile file = search.findClass(name);
    if (file != null && profile != null) {
      profile.checkMayDefine(name, file);
    }
    return file;
  }

  void noteDefined(String name, ClassFile file, long start) {
    classesFound.incrementAndGet();
    findClassNanos.addAndGet(System.nanoTime() - start);
    if (profile != null && file.isInPlainJar()) {
      profile.record(name);
    }
  }

  void noteMiss(long start) {
    misses.incrementAndGet();
    findClassNanos.addAndGet(System.nanoTime() - start);
  }

  /** The stream of what {@code getResource} would find, without making a URL for one of our own. */
  @Nullable InputStream openResource(String name) throws IOException {
    URL before = delegation.resourceBefore(name);
    InputStream stream = before != null ? open(before) : search.openResource(name);
    return stream != null ? stream : open(delegation.resourceAfter(name));
  }

  @Nullable InputStream open(@Nullable URL url) throws IOException {
    return url == null ? null : search.open(url, delegation.parent.isBuiltin());
  }

  Stats stats() {
    Packet footprint = search.index().footprint();
    return new Stats(
        classesFound.get(),
        Duration.ofNanos(delegationNanos.get()),
        Duration.ofNanos(findClassNanos.get()),
        misses.get(),
        search.index().bytesRead(),
        footprint.number(),
        footprint.number());
  }

  void close() throws IOException {
    if (profile != null) {
      profile.close();
    }
    search.close();
  }
}
