package ferroloader.bridge;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JDK's platform or application loader, asked in ways that cost less than its public ones. */
public final class BuiltinLoader {
  /** A jar on a module path may hold class files outside the packages that it declares. */
  private static final boolean HAS_MODULE_PATH =
      System.getProperty("jdk.module.path") != null
          || System.getProperty("jdk.module.upgrade.path") != null;

  private final ClassLoader loader;
  private final Map<String, ?> modulePackages = modulePackages();

  /** Agents add to the application loader's class path, but the ones above it are fixed. */
  private final boolean mayHaveClassPath;

  private BuiltinLoader(ClassLoader loader) {
    this.loader = loader;
    mayHaveClassPath = loader.getParent() != null || seesClassPath(loader);
  }

  /** Null for any other loader. */
  public static @Nullable BuiltinLoader of(@Nullable ClassLoader loader) {
    return loader != null && isBuiltin(loader) ? new BuiltinLoader(loader) : null;
  }

  /** What {@code loadClass} gives, with null in place of the exception. */
  public @Nullable Class<?> loadOrNull(String name) {
    return loadClassOrNull(loader, name);
  }

  /**
   * False only if {@code getResource} would find nothing. That method searches every module for a
   * name that is in no module's package, but a class file is never found that way.
   */
  public boolean mayHave(String resource) {
    int slash = resource.lastIndexOf('/');
    if (slash <= 0
        || !resource.endsWith(".class")
        || resource.startsWith("META-INF/")
        || HAS_MODULE_PATH) {
      return true;
    }
    return modulePackages.containsKey(resource.substring(0, slash).replace('/', '.'))
        || (mayHaveClassPath && seesOnClassPath(loader, resource));
  }

  private static native boolean isBuiltin(ClassLoader loader);

  private static native @Nullable Class<?> loadClassOrNull(ClassLoader loader, String name);

  private static native boolean seesClassPath(ClassLoader loader);

  private static native boolean seesOnClassPath(ClassLoader loader, String file);

  private static native Map<String, ?> modulePackages();
}
