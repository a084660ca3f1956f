package ferroloader.unload;

import ferroloader.bridge.Internals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the JDK's registries, for one loader and its children.
 *
 * <p>Each module beyond {@code java.base} is used by a class of its own, which is loaded only if
 * the program has used that module's registry.
 */
public final class Sweep {
  interface Step {
    void run() throws Exception;
  }

  final ClassLoader loader;
  private final List<String> cleanups = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();

  private Sweep(ClassLoader loader) {
    this.loader = Objects.requireNonNull(loader);
  }

  /** Cleans up, and closes the loader last, since the plugin's callbacks may load classes. */
  public static Sweep run(ClassLoader loader) {
    Sweep sweep = new Sweep(loader);
    if (sweep.covers(ClassLoader.getSystemClassLoader())) {
      throw new IllegalArgumentException("The application itself runs on " + loader);
    }
    sweep.ifUsed("java.sql.DriverManager", () -> JdbcDrivers.sweep(sweep));
    sweep.ifUsed("javax.management.MBeanServerFactory", () -> ManagedBeans.sweep(sweep));
    sweep.ifUsed("javax.imageio.spi.IIORegistry", () -> Desktop.sweepImageIo(sweep));
    sweep.ifUsed("sun.awt.AppContext", () -> Desktop.sweepAppContexts(sweep));
    sweep.ifUsed("java.util.logging.LogManager", () -> Loggers.sweep(sweep));
    sweep.ifUsed("sun.security.jca.Providers", () -> Base.sweepProviders(sweep));
    sweep.ifUsed("java.beans.Introspector", () -> Desktop.sweepBeanInfo(sweep));
    sweep.ifUsed("java.util.ResourceBundle", () -> Base.sweepBundles(sweep));
    sweep.ifUsed("java.lang.ApplicationShutdownHooks", () -> Threads.sweepHooks(sweep));
    sweep.attempt("list the threads", () -> Threads.sweepContextLoaders(sweep));
    if (loader instanceof AutoCloseable closeable) {
      sweep.attempt("close the loader", closeable::close);
    }
    return sweep;
  }

  /** What was undone. */
  public List<String> cleanups() {
    return cleanups;
  }

  /** What could not be. */
  public List<String> failures() {
    return failures;
  }

  /** Whether it is the loader or one of its descendants. */
  boolean covers(@Nullable ClassLoader other) {
    return other != null && (other == loader || covers(other.getParent()));
  }

  /** Whether the object's class would go with the loader. */
  boolean owns(@Nullable Object object) {
    return object != null && covers(object.getClass().getClassLoader());
  }

  /** Runs one clean-up, and lists it among those done or those failed. */
  void undo(String what, Step step) {
    if (attempt(what, step)) {
      cleanups.add(what);
    }
  }

  /** Keeps only the text of a failure: its stack trace would hold the loader. */
  private boolean attempt(String what, Step step) {
    try {
      step.run();
      return true;
    } catch (Exception | LinkageError | AssertionError e) {
      failures.add(what + ": " + e);
      return false;
    }
  }

  private void ifUsed(String registry, Step step) {
    attempt(
        "search " + registry,
        () -> {
          if (isInitialized(registry)) {
            step.run();
          }
        });
  }

  private static boolean isInitialized(String className) {
    Class<?> type;
    try {
      type = Class.forName(className, false, ClassLoader.getPlatformClassLoader());
    } catch (ClassNotFoundException moduleIsAbsent) {
      return false;
    }
    Class<?> unsafe = Internals.type("jdk.internal.misc.Unsafe");
    Object instance = Internals.get(unsafe, null, "theUnsafe", "Ljdk/internal/misc/Unsafe;");
    return Boolean.FALSE.equals(
        Internals.invoke(unsafe, instance, "shouldBeInitialized", "(Ljava/lang/Class;)Z", type));
  }
}
