package ferroloader;

import ferroloader.bridge.Pinning;
import ferroloader.search.ClassFile;
import ferroloader.search.SearchPath;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLStreamHandlerFactory;
import java.nio.ByteBuffer;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * A {@link URLClassLoader} whose classes and resources are found and read by Rust.
 *
 * <p>The constructors mean what the superclass's do. {@link #builder()} adds child-first order,
 * isolation, fat jars and warm starts. Where the native library does not load, a loader made by a
 * constructor logs one warning and works as its superclass does, unless {@code
 * -Dferroloader.native=required} is set; everything else then throws {@link UnsatisfiedLinkError}.
 *
 * <p>The loader is parallel capable, with one lock for each class name. No other lock is held while
 * a class is defined. A subclass that wants the same must register itself, as usual.
 */
// Users need not have the nullness annotations, and the constructors call nothing that is
// overridable.
@SuppressWarnings({"exports", "this-escape"})
public class NativeClassLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** Null where the superclass does the work. */
  private final @Nullable Engine engine;

  /** Null in a subclass that is not parallel capable. */
  private final @Nullable LoadingLocks locks =
      isRegisteredAsParallelCapable() ? new LoadingLocks() : null;

  /**
   * Whether someone may have overridden methods, which must then be called as the JDK calls them.
   */
  private final boolean isSubclass;

  /**
   * Makes a loader below the system class loader.
   *
   * @param urls directories, which end in a slash, and jars, in search order
   */
  public NativeClassLoader(URL[] urls) {
    this(null, urls, getSystemClassLoader(), null);
  }

  /**
   * Makes a loader.
   *
   * @param urls directories, which end in a slash, and jars, in search order
   * @param parent asked first; null for the bootstrap loader
   */
  public NativeClassLoader(URL[] urls, @Nullable ClassLoader parent) {
    this(null, urls, parent, null);
  }

  /**
   * Makes a loader whose {@code jar:} URLs get their handler from a factory.
   *
   * @param urls directories, which end in a slash, and jars, in search order
   * @param parent asked first; null for the bootstrap loader
   * @param factory asked for a handler for {@code jar}
   */
  public NativeClassLoader(
      URL[] urls, @Nullable ClassLoader parent, @Nullable URLStreamHandlerFactory factory) {
    this(null, urls, parent, factory);
  }

  /**
   * Makes a named loader.
   *
   * @param name shown in stack traces and messages
   * @param urls directories, which end in a slash, and jars, in search order
   * @param parent asked first; null for the bootstrap loader
   */
  public NativeClassLoader(@Nullable String name, URL[] urls, @Nullable ClassLoader parent) {
    this(name, urls, parent, null);
  }

  /**
   * Makes a named loader whose {@code jar:} URLs get their handler from a factory.
   *
   * @param name shown in stack traces and messages
   * @param urls directories, which end in a slash, and jars, in search order
   * @param parent asked first; null for the bootstrap loader
   * @param factory asked for a handler for {@code jar}
   */
  public NativeClassLoader(
      @Nullable String name,
      URL[] urls,
      @Nullable ClassLoader parent,
      @Nullable URLStreamHandlerFactory factory) {
    super(name, urls, parent, factory);
    engine = Engine.ifAvailable(super.getURLs(), parent, factory);
    isSubclass = getClass() != NativeClassLoader.class;
  }

  NativeClassLoader(@Nullable String name, @Nullable ClassLoader parent, Engine engine) {
    super(name, engine.search.urls(), parent);
    this.engine = engine;
    isSubclass = false;
  }

  /**
   * Makes a loader below the system class loader.
   *
   * @param urls directories, which end in a slash, and jars, in search order
   * @return the loader
   */
  public static NativeClassLoader newInstance(URL[] urls) {
    return new NativeClassLoader(urls);
  }

  /**
   * Makes a loader.
   *
   * @param urls directories, which end in a slash, and jars, in search order
   * @param parent asked first; null for the bootstrap loader
   * @return the loader
   */
  public static NativeClassLoader newInstance(URL[] urls, @Nullable ClassLoader parent) {
    return new NativeClassLoader(urls, parent);
  }

  /** {@return a builder for a loader over paths, with a choice of delegation} */
  public static LoaderBuilder builder() {
    return new LoaderBuilder();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (engine == null) {
      return super.loadClass(name, resolve);
    }
    Engine parts = engine;
    boolean isVirtual =
        Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
    Class<?> found =
        isVirtual ? Pinning.call(() -> loadOrNull(parts, name)) : loadOrNull(parts, name);
    if (found == null) {
      throw engine.search.withDamage(new ClassNotFoundException(name));
    }
    if (resolve) {
      resolveClass(found);
    }
    return found;
  }

  private @Nullable Class<?> loadOrNull(Engine engine, String name) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> found = findLoadedClass(name);
      if (found == null) {
        found = engine.askBefore(name);
      }
      if (found == null) {
        // Each frame that an exception leaves costs as much as the whole lookup.
        found = isSubclass ? findClass(name) : findAndDefine(engine, name);
      }
      if (found == null) {
        found = engine.askAfter(name);
      }
      return found;
    }
  }

  @Override
  protected Object getClassLoadingLock(String className) {
    return locks == null ? this : locks.of(className);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (engine == null) {
      return super.findClass(name);
    }
    Class<?> found = findAndDefine(engine, name);
    if (found == null) {
      throw engine.search.withDamage(new ClassNotFoundException(name));
    }
    return found;
  }

  /** Null if there is no such class. One that is there but unreadable fails the whole search. */
  private @Nullable Class<?> findAndDefine(Engine engine, String name)
      throws ClassNotFoundException {
    long start = System.nanoTime();
    try (ClassFile file = engine.locate(name)) {
      if (file == null) {
        engine.noteMiss(start);
        return null;
      }
      admitToPackage(name, file);
      ByteBuffer bytes = file.borrowBytes();
      Class<?> defined = defineClass(name, bytes.array(), 0, bytes.limit(), file.codeSource());
      engine.noteDefined(name, file, start);
      return defined;
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private void admitToPackage(String className, ClassFile file) throws IOException {
    String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    if (name.isEmpty() || file.isAdmittedTo(name)) {
      return;
    }
    Manifest manifest = file.manifest(name, isSubclass);
    Package earlier = getDefinedPackage(name);
    try {
      if (earlier == null && manifest != null) {
        definePackage(name, manifest, file.location());
      } else if (earlier == null) {
        definePackage(name, null, null, null, null, null, null, null);
      }
    } catch (IllegalArgumentException definedByAnotherThread) {
      earlier = getDefinedPackage(name);
    }
    if (earlier != null) {
      Sealing.check(earlier, manifest, file.location());
    }
    file.admitTo(name);
  }

  @Override
  public @Nullable URL getResource(String name) {
    if (engine == null) {
      return super.getResource(name);
    }
    URL url = engine.delegation.resourceBefore(Objects.requireNonNull(name));
    url = url != null ? url : findResource(name);
    return url != null ? url : engine.delegation.resourceAfter(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (engine == null) {
      return super.getResources(name);
    }
    Enumeration<URL> before = engine.delegation.resourcesBefore(Objects.requireNonNull(name));
    return Concatenation.of(before, findResources(name), engine.delegation.resourcesAfter(name));
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    if (engine == null) {
      return super.getResourceAsStream(name);
    }
    Objects.requireNonNull(name);
    try {
      return isSubclass ? engine.open(getResource(name)) : engine.openResource(name);
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public @Nullable URL findResource(String name) {
    return engine == null ? super.findResource(name) : engine.search.findResource(name);
  }

  @Override
  public Enumeration<URL> findResources(String name) throws IOException {
    return engine == null ? super.findResources(name) : engine.search.findResources(name);
  }

  @Override
  protected void addURL(@Nullable URL url) {
    if (engine == null || url == null) {
      super.addURL(url);
      return;
    }
    SearchPath search = engine.search;
    synchronized (search) {
      super.addURL(url);
      // The superclass drops a repeat, and anything after close().
      if (super.getURLs().length > search.size()) {
        search.add(url);
      }
    }
  }

  /**
   * Lets go of every file. Classes that are loaded keep working, and the parent still answers.
   * Streams from {@link #getResourceAsStream} fail from now on; URLs open their file anew for each
   * stream.
   */
  @Override
  public void close() throws IOException {
    try {
      super.close();
    } finally {
      if (engine != null) {
        engine.close();
      }
    }
  }

  /**
   * Runs code with this loader as the thread's context loader, and restores the old one whatever is
   * thrown.
   *
   * @param <T> the action's result
   * @param <X> what the action throws
   * @param action the code
   * @return the action's result
   * @throws X if the action does
   */
  public <T extends @Nullable Object, X extends Throwable> T callInContext(
      ContextAction<T, X> action) throws X {
    Thread thread = Thread.currentThread();
    ClassLoader old = thread.getContextClassLoader();
    thread.setContextClassLoader(this);
    try {
      return action.call();
    } finally {
      thread.setContextClassLoader(old);
    }
  }

  /**
   * Tells who supplies a class, from where, and which copies it hides; or why nobody does. It
   * defines no class.
   *
   * @param className a binary name, such as {@code java.util.Map$Entry}
   * @return a value that prints well
   */
  public Explanation explain(String className) {
    return Explainer.explain(this, Engine.required(engine), className, findLoadedClass(className));
  }

  /**
   * Lists the files on this loader's own class path, whether or not its jars have directory
   * entries.
   *
   * @param prefix what their names start with, such as {@code config/}; empty for all
   * @return the winning copy of each, sorted by name
   * @throws IOException if the loader is closed
   */
  public List<Location> listResources(String prefix) throws IOException {
    return Reports.resources(Engine.required(engine).search, prefix);
  }

  /**
   * Finds the classes that this loader's own class path has more than once, with differing bytes.
   *
   * @return the conflicts, sorted by class name
   * @throws IOException if the loader is closed
   */
  public List<Conflict> conflicts() throws IOException {
    return Reports.conflicts(Engine.required(engine).search);
  }

  /** {@return what this loader has done so far, and what it holds now} */
  public Stats stats() {
    return Engine.required(engine).stats();
  }
}
