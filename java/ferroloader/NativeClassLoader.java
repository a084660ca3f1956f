package ferroloader;

import ferroloader.bridge.BuiltinLoader;
import ferroloader.bridge.Internals;
import ferroloader.bridge.Native;
import ferroloader.bridge.NativeLibrary;
import ferroloader.bridge.Settings;
import ferroloader.explain.Explainer;
import ferroloader.explain.Reports;
import ferroloader.loading.Blueprint;
import ferroloader.loading.Buffers;
import ferroloader.loading.Delegation;
import ferroloader.loading.LoadingLocks;
import ferroloader.loading.NativeLibraries;
import ferroloader.loading.Parent;
import ferroloader.loading.Route;
import ferroloader.loading.Sealing;
import ferroloader.loading.Supertypes;
import ferroloader.loading.Transformation;
import ferroloader.source.ClassFile;
import ferroloader.source.Search;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLStreamHandlerFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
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

  private static final String FINDS_CLASS = "(Ljava/lang/String;)Ljava/lang/Class;";
  private static final String FINDS_URL = "(Ljava/lang/String;)Ljava/net/URL;";

  /** Null where the superclass does the work. */
  private final @Nullable Search search;

  private final Delegation delegation;
  private final @Nullable Transformation transformation;
  private final @Nullable NativeLibraries libraries;

  /** Null in a subclass that is not parallel capable. */
  private final @Nullable LoadingLocks locks =
      isRegisteredAsParallelCapable() ? new LoadingLocks() : null;

  /** For each package, the place whose classes have last been found to break no seal. */
  private final Map<String, URL> admitted = new ConcurrentHashMap<>();

  /** Made by the first virtual thread. */
  private volatile @Nullable Supertypes supertypes;

  // What a subclass has overridden must be called as the JDK calls it.
  private boolean overridesFindClass;
  private boolean overridesResources;

  private final AtomicLong classesFound = new AtomicLong();
  private final AtomicLong misses = new AtomicLong();
  private final AtomicLong delegationNanos = new AtomicLong();
  private final AtomicLong findClassNanos = new AtomicLong();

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
    search =
        NativeLibrary.isAvailable()
            ? new Search(factory == null ? null : factory.createURLStreamHandler("jar"))
            : null;
    delegation = new Delegation(parent);
    transformation = null;
    libraries = null;
    attach();
  }

  /**
   * Makes the loader that a builder describes, for a subclass.
   *
   * @param builder may be used again
   * @throws IOException naming the first place that is missing or unreadable
   */
  protected NativeClassLoader(LoaderBuilder builder) throws IOException {
    this(builder.prepare());
  }

  private NativeClassLoader(Blueprint blueprint) {
    super(blueprint.name(), blueprint.urls(), blueprint.parent());
    search = blueprint.search();
    delegation = blueprint.delegation();
    transformation = blueprint.transformation();
    libraries = blueprint.libraries();
    attach();
  }

  private void attach() {
    if (search == null) {
      return;
    }
    search.follow(super.getURLs());
    overridesFindClass = overrides("findClass", FINDS_CLASS);
    overridesResources =
        overrides("getResource", FINDS_URL) || overrides("findResource", FINDS_URL);
    try {
      search.watch(Internals.require(URLClassLoader.class, this, "ucp", Internals.CLASS_PATH));
    } catch (NoSuchFieldError ignored) {
      // Nor can a library reach it on this JDK.
    }
  }

  private boolean overrides(String method, String descriptor) {
    return getClass() != NativeClassLoader.class
        && Native.overrides(getClass(), NativeClassLoader.class, method, descriptor);
  }

  /** Null while the superclass does the work. */
  private @Nullable Search usable() {
    return Settings.isNativeAllowed() ? search : null;
  }

  private Search required() {
    NativeLibrary.require();
    if (search == null) {
      throw new UnsatisfiedLinkError("The loader was made without the native library.");
    }
    return search;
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
    Supertypes ahead = supertypes;
    Class<?> found = ahead == null ? null : ahead.loaded(name);
    if (found == null) {
      synchronized (getClassLoadingLock(name)) {
        found = findLoadedClass(name);
        Route route = delegation.ofClass(name);
        found = found != null ? found : ask(route.before(), name);
        found = found != null ? found : findOwn(name, route);
        found = found != null ? found : ask(route.after(), name);
      }
    }
    if (found == null) {
      throw withDamage(new ClassNotFoundException(name));
    }
    if (resolve) {
      resolveClass(found);
    }
    return found;
  }

  @Override
  protected Object getClassLoadingLock(String className) {
    return locks == null ? this : locks.of(className);
  }

  private @Nullable Class<?> ask(@Nullable Parent parent, String name) {
    if (parent == null) {
      return null;
    }
    long start = System.nanoTime();
    Class<?> found = parent.loadOrNull(name);
    delegationNanos.addAndGet(System.nanoTime() - start);
    return found;
  }

  /** Null if there is no such class. One that is there but unreadable fails the whole search. */
  private @Nullable Class<?> findOwn(String name, Route route) throws ClassNotFoundException {
    Search own = usable();
    if (own != null && !overridesFindClass) {
      return findAndDefine(own, name); // An exception costs more than the whole lookup.
    } else if (route.after() == null) {
      return findClass(name);
    }
    try {
      return findClass(name);
    } catch (ClassNotFoundException e) {
      if (e.getCause() != null) {
        throw e;
      }
      return null;
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    // The superclass would define the class as it is.
    Search own = transformation == null ? usable() : required();
    Class<?> found = own == null ? super.findClass(name) : findAndDefine(own, name);
    if (found == null) {
      throw withDamage(new ClassNotFoundException(name));
    }
    return found;
  }

  private ClassNotFoundException withDamage(ClassNotFoundException miss) {
    return search == null ? miss : search.withDamage(miss);
  }

  private @Nullable Class<?> findAndDefine(Search own, String name) throws ClassNotFoundException {
    long start = System.nanoTime();
    byte[] buffer = Buffers.take();
    try {
      ClassFile file = own.findClass(name, false, buffer);
      Class<?> defined = file == null ? null : define(name, file);
      (defined == null ? misses : classesFound).incrementAndGet();
      findClassNanos.addAndGet(System.nanoTime() - start);
      return defined;
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    } finally {
      Buffers.giveBack(buffer);
    }
  }

  private Class<?> define(String name, ClassFile read) {
    ClassFile file = transformation == null ? read : transformation.apply(name, read);
    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    URL location = file.codeSource().getLocation();
    if (!packageName.isEmpty() && admitted.get(packageName) != location) {
      admitTo(packageName, file.manifest(), location);
    }
    if (BuiltinLoader.isVirtualThread()) {
      // Threads that race here lose only each other's notes.
      Supertypes ahead = supertypes;
      ahead = ahead != null ? ahead : (supertypes = new Supertypes());
      ahead.loadFor(name, file, this);
    }
    try {
      return defineClass(name, file.bytes(), 0, file.length(), file.codeSource());
    } catch (ClassFormatError e) {
      throw transformation == null ? e : Transformation.failure(name, e);
    }
  }

  private void admitTo(String packageName, @Nullable Manifest manifest, URL location) {
    Package earlier = getDefinedPackage(packageName);
    try {
      if (earlier == null && manifest != null) {
        definePackage(packageName, manifest, location);
      } else if (earlier == null) {
        definePackage(packageName, null, null, null, null, null, null, null);
      }
    } catch (IllegalArgumentException definedByAnotherThread) {
      earlier = getDefinedPackage(packageName);
    }
    if (earlier != null) {
      Sealing.check(earlier, manifest, location);
      admitted.put(packageName, location);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    Route route = delegation.ofResource(Objects.requireNonNull(name));
    URL url = Parent.resource(route.before(), name);
    url = url != null ? url : findResource(name);
    return url != null ? url : Parent.resource(route.after(), name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    Route route = delegation.ofResource(Objects.requireNonNull(name));
    if (route.before() == delegation.parent) {
      return delegation.parent.mayHave(name)
          ? super.getResources(name)
          : Objects.requireNonNullElse(findResources(name), Collections.emptyEnumeration());
    }
    List<URL> urls = Collections.list(Parent.resources(route.before(), name));
    urls.addAll(Collections.list(findResources(name)));
    urls.addAll(Collections.list(Parent.resources(route.after(), name)));
    return Collections.enumeration(urls);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    Search own = usable();
    if (own == null) {
      return super.getResourceAsStream(name);
    }
    Route route = delegation.ofResource(Objects.requireNonNull(name));
    try {
      URL url = overridesResources ? getResource(name) : Parent.resource(route.before(), name);
      if (url == null && !overridesResources) {
        InputStream stream = own.openResource(name); // It needs no URL.
        if (stream != null) {
          return stream;
        }
        url = Parent.resource(route.after(), name);
      }
      return url == null ? null : own.openFiles.open(url, delegation.parent.isBuiltin());
    } catch (IOException e) {
      Search.failIfShortage(e);
      return null;
    }
  }

  @Override
  public @Nullable URL findResource(String name) {
    Search own = usable();
    return own == null ? super.findResource(name) : own.findResource(name);
  }

  @Override
  public Enumeration<URL> findResources(String name) throws IOException {
    Search own = usable();
    return own == null ? super.findResources(name) : own.findResources(name);
  }

  @Override
  protected @Nullable String findLibrary(String name) {
    return libraries == null ? null : libraries.find(name);
  }

  @Override
  protected void addURL(@Nullable URL url) {
    super.addURL(url);
    if (search != null) {
      synchronized (search) {
        search.follow(super.getURLs());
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
    // A security manager's refusal leaves the loader open.
    try {
      super.close();
    } catch (IOException e) {
      closeSearch();
      throw e;
    }
    closeSearch();
  }

  private void closeSearch() throws IOException {
    if (search != null) {
      search.close();
    }
  }

  /**
   * Undoes what the classes of this loader and its children registered with the JDK, then closes
   * it: JDBC drivers, security providers, MBeans, shutdown hooks, ImageIO services, log handlers
   * and levels, the bean and resource bundle caches, and threads' context loaders. It stops no
   * thread. A step that fails is {@linkplain Unloading#failures() listed}, and the rest still run.
   *
   * @return what was done, and the means to see whether it was enough
   */
  public Unloading unload() {
    return Unloading.unload(this);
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
    Search own = required();
    boolean hasOwnOrder =
        overridesFindClass
            || overrides("loadClass", FINDS_CLASS)
            || overrides("loadClass", "(Ljava/lang/String;Z)Ljava/lang/Class;");
    Class<?> loaded = findLoadedClass(className);
    return Explainer.explain(this, own, delegation, className, loaded, hasOwnOrder);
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
    return Reports.resources(required(), prefix);
  }

  /**
   * Finds the classes that this loader's own class path has more than once, with differing bytes.
   *
   * @return the conflicts, sorted by class name
   * @throws IOException if the loader is closed
   */
  public List<Conflict> conflicts() throws IOException {
    return Reports.conflicts(required());
  }

  /** {@return what this loader has done so far, and what it holds now} */
  public Stats stats() {
    Search own = required();
    return new Stats(
        classesFound.get(),
        Duration.ofNanos(delegationNanos.get()),
        Duration.ofNanos(findClassNanos.get()),
        misses.get(),
        own.openFiles.bytesRead.get(),
        Native.jarsOpen(own.handle),
        Native.indexBytes(own.handle));
  }
}
