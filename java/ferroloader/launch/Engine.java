package ferroloader.launch;

import ferroloader.bridge.Internals;
import ferroloader.bridge.Native;
import ferroloader.bridge.Settings;
import ferroloader.bridge.Version;
import ferroloader.launch.jdk.Resource;
import ferroloader.launch.jdk.URLClassPath;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLStreamHandler;
import java.net.URLStreamHandlerFactory;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives the application loader, and every {@code URLClassLoader} made from now on, a {@link
 * StandIn}. This class and all that it uses run only as Rust renames them into {@code java.base}.
 */
final class Engine implements URLStreamHandlerFactory {
  /** One file for all loaders; empty for none. Set before the first stand-in is made. */
  static String profile = "";

  private static boolean isStarted;
  private static boolean hasAccessControl;

  private final @Nullable URLStreamHandler jarHandler;

  private Engine(@Nullable URLStreamHandler jarHandler) {
    this.jarHandler = jarHandler;
  }

  /** Under {@code -agentpath}. */
  static void startForAgent() {
    try {
      start();
    } catch (UnsatisfiedLinkError e) {
      Notices.goOnWithout(e);
    }
  }

  /** Changes nothing, and throws {@link UnsatisfiedLinkError}, unless it knows this JDK. */
  static synchronized void start() {
    if (isStarted) {
      return;
    }
    Settings.requireNativeAllowed();
    if (!Native.version().equals(Version.NUMBER)) {
      throw new UnsatisfiedLinkError(
          "The library's version is " + Native.version() + ", the jar's is " + Version.NUMBER);
    }
    // A warning would start the program's logger before the program has set it up.
    Settings.passOn("off");
    profile = Settings.get("profile", "");
    try {
      checkThisJdk();
      URLClassPath old = applicationClassPath();
      StandIn standIn = old == null ? null : standIn(old, old.getURLs());
      // By name, since it is best changed before it is loaded.
      Native.constructInstead(
          "java.net.URLClassLoader", URLClassPath.class.getName(), StandIn.class.getName());
      if (standIn != null) {
        setApplicationClassPath(standIn);
      }
      isStarted = true;
    } catch (IOException | ReflectiveOperationException | LinkageError | InternalError e) {
      throw new UnsatisfiedLinkError("This JDK's class loaders are not known: " + e);
    }
  }

  /** For the launcher: puts a class path in the place of the application loader's first URL. */
  static void launch(String classPath) {
    URLClassPath old = Objects.requireNonNull(applicationClassPath());
    String takesSyntax = "(Ljava/lang/String;Z)V";
    Object parsed =
        Internals.invoke(URLClassPath.class, null, "<init>", takesSyntax, classPath, false);
    StandIn standIn = standIn(old, ((URLClassPath) Objects.requireNonNull(parsed)).getURLs());
    // The others are the jars of agents.
    URL[] urls = old.getURLs();
    for (int i = 1; i < urls.length; i++) {
      standIn.addURL(urls[i]);
    }
    setApplicationClassPath(standIn);
  }

  /** Every way to make a class path, search it or read a class must be one that we stand in for. */
  @SuppressWarnings("ReturnValueIgnored") // A missing member throws.
  private static void checkThisJdk() throws ReflectiveOperationException {
    for (Constructor<?> constructor : URLClassPath.class.getConstructors()) {
      StandIn.class.getConstructor(constructor.getParameterTypes());
      hasAccessControl |= constructor.getParameterCount() == 3;
    }
    List<String> leftAsItIs = List.of("addFile", "getURLs", "getResources");
    for (Method method : URLClassPath.class.getDeclaredMethods()) {
      boolean isForLoaders = (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0;
      if (isForLoaders && !leftAsItIs.contains(method.getName())) {
        StandIn.class.getDeclaredMethod(method.getName(), method.getParameterTypes());
      }
    }
    for (Method method : Resource.class.getDeclaredMethods()) {
      if (Modifier.isAbstract(method.getModifiers())) {
        ClassResource.class.getDeclaredMethod(method.getName(), method.getParameterTypes());
      }
    }
    StandIn trial = standIn(null, new URL[0]);
    Internals.urlsOf(trial);
    StandIn.jarHandlerOf(trial);
  }

  private static StandIn standIn(@Nullable URLClassPath old, URL[] urls) {
    Engine handlers = new Engine(old == null ? null : StandIn.jarHandlerOf(old));
    return hasAccessControl ? new StandIn(urls, handlers, null) : new StandIn(urls, handlers);
  }

  @Override
  public @Nullable URLStreamHandler createURLStreamHandler(String protocol) {
    return jarHandler;
  }

  /** Null where a module is launched without a class path. */
  private static @Nullable URLClassPath applicationClassPath() {
    Object loader = applicationLoader();
    return (URLClassPath) Internals.get(loader.getClass(), loader, "ucp", Internals.CLASS_PATH);
  }

  private static void setApplicationClassPath(StandIn standIn) {
    Object loader = applicationLoader();
    Internals.set(loader.getClass(), loader, "ucp", Internals.CLASS_PATH, standIn);
  }

  private static Object applicationLoader() {
    Class<?> loaders = Internals.type("jdk.internal.loader.ClassLoaders");
    return Objects.requireNonNull(
        Internals.invoke(loaders, null, "appClassLoader", "()Ljava/lang/ClassLoader;"));
  }
}
