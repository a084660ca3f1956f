package ferroloader.launch;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * Takes Spring Boot's own launcher through its steps, and changes one: the application runs on a
 * {@link BootLoader} over the URLs of the loader that Boot has made.
 *
 * <p>The steps are protected methods of Boot's documented launcher classes. All are looked up
 * before any is called, so that a launcher that lacks one can still run untouched.
 */
final class BootLaunch {
  /** Where all of Boot's launcher is. A constant, so that comparing with it loads nothing. */
  static final String CLASSIC = "org.springframework.boot.loader.";

  /** The launchers' package from Boot 3.2 on. */
  private static final String CURRENT = CLASSIC + "launch.";

  private static final List<String> LAUNCHERS =
      List.of("JarLauncher", "WarLauncher", "PropertiesLauncher");
  private static final List<String> LOADERS =
      List.of(CLASSIC + "LaunchedURLClassLoader", CURRENT + "LaunchedClassLoader");

  private final Class<?> type;
  private final boolean isClassic;
  private final Method registerHandlers;
  private final Method isExploded;
  private final Method archive;
  private final Method classPath;
  private final Method createLoader;
  private final Method startClass;
  private final Method launch;
  private final @Nullable Method addArguments;

  private BootLaunch(Class<?> mainClass) throws ReflectiveOperationException {
    // Boot 3.2's classic loader has the current names only as forwarders.
    isClassic = !mainClass.getSuperclass().getName().startsWith(CURRENT);
    String name = mainClass.getSimpleName();
    type = isClassic ? beside(mainClass, CLASSIC + name) : mainClass;
    if (isClassic) {
      registerHandlers =
          beside(type, CLASSIC + "jar.JarFile").getMethod("registerUrlProtocolHandler");
      classPath = step("getClassPathArchivesIterator");
      createLoader = step("createClassLoader", Iterator.class);
      launch = step("launch", String[].class, String.class, ClassLoader.class);
    } else {
      registerHandlers = beside(type, CLASSIC + "net.protocol.Handlers").getMethod("register");
      classPath = step("getClassPathUrls");
      createLoader = step("createClassLoader", Collection.class);
      launch = step("launch", ClassLoader.class, String.class, String[].class);
    }
    isExploded = step("isExploded");
    archive = step("getArchive");
    startClass = step("getMainClass");
    addArguments = name.equals("PropertiesLauncher") ? step("getArgs", String[].class) : null;
  }

  /**
   * Runs the application, and throws what Boot's {@code main} would.
   *
   * @return false, with nothing done, if the class's own {@code main} should run instead
   */
  static boolean run(Class<?> mainClass, String[] arguments) throws Throwable {
    String home = mainClass.getPackageName() + ".";
    if (!(home.equals(CURRENT) || home.equals(CLASSIC))
        || !LAUNCHERS.contains(mainClass.getSimpleName())
        || !System.getProperty("jarmode", "").isEmpty()) {
      return false;
    }
    BootLaunch steps;
    try {
      steps = new BootLaunch(mainClass);
    } catch (ReflectiveOperationException unknownVersion) {
      return false;
    }
    try {
      steps.launch(arguments);
      return true;
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private void launch(String[] given) throws Exception {
    Object launcher = type.getConstructor().newInstance();
    Object arguments = addArguments == null ? given : addArguments.invoke(launcher, (Object) given);
    boolean exploded = (boolean) isExploded.invoke(launcher);
    if (!exploded) {
      registerHandlers.invoke(null);
    }
    Object loader = createLoader.invoke(launcher, classPath.invoke(launcher));
    // Any other class is the application's choice, by loader.classLoader.
    if (LOADERS.contains(loader.getClass().getName())) {
      try (URLClassLoader boots = (URLClassLoader) loader) {
        loader = BootLoader.inPlaceOf(boots, exploded ? manifest(launcher) : null);
      }
    }
    Object start = startClass.invoke(launcher);
    if (isClassic) {
      launch.invoke(launcher, arguments, start, loader);
    } else {
      launch.invoke(launcher, loader, start, arguments);
    }
  }

  private @Nullable Manifest manifest(Object launcher) throws ReflectiveOperationException {
    Method manifest = archive.getReturnType().getMethod("getManifest");
    return (Manifest) manifest.invoke(archive.invoke(launcher));
  }

  private static Class<?> beside(Class<?> neighbour, String name) throws ClassNotFoundException {
    return Class.forName(name, false, neighbour.getClassLoader());
  }

  private Method step(String name, Class<?>... parameters) throws NoSuchMethodException {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      try {
        Method method = owner.getDeclaredMethod(name, parameters);
        method.setAccessible(true);
        return method;
      } catch (NoSuchMethodException ignored) {
        // It may be inherited.
      }
    }
    throw new NoSuchMethodException(name);
  }
}
