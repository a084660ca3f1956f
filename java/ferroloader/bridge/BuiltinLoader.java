package ferroloader.bridge;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JDK's platform or application loader, asked in ways that cost less than its public ones. */
public final class BuiltinLoader {
  private final ClassLoader loader;
  private final Map<?, ?> modulePackages;

  /** Agents add to the application loader's class path, but the ones above it are fixed. */
  private final boolean mayHaveClassPath;

  /** A jar on a module path may hold class files outside the packages that it declares. */
  private final boolean hasModulePath =
      System.getProperty("jdk.module.path") != null
          || System.getProperty("jdk.module.upgrade.path") != null;

  private BuiltinLoader(ClassLoader loader) {
    this.loader = loader;
    Class<?> type = Internals.type("jdk.internal.loader.BuiltinClassLoader");
    modulePackages =
        (Map<?, ?>) Internals.require(type, null, "packageToModule", "Ljava/util/Map;");
    Object boot =
        Internals.require(type, loader, "parent", "Ljdk/internal/loader/BuiltinClassLoader;");
    mayHaveClassPath =
        loader.getParent() != null
            || Internals.get(type, boot, "ucp", Internals.CLASS_PATH) != null;
  }

  /** Null for any other loader, on an unknown JDK, and without the native library. */
  public static @Nullable BuiltinLoader of(@Nullable ClassLoader loader) {
    try {
      return loader != null && Settings.isNativeAllowed() && Native.isBuiltin(loader)
          ? new BuiltinLoader(loader)
          : null;
    } catch (LinkageError unknown) {
      return null;
    }
  }

  /**
   * Whether the other methods may be used now. They would pass over an agent's hook and a security
   * manager's check, and their native frame would keep a waiting virtual thread on its carrier.
   */
  public boolean isUsable() {
    return !isVirtualThread()
        && Settings.isNativeAllowed()
        && !Native.isRedefined(loader.getClass());
  }

  public static boolean isVirtualThread() {
    Class<?> type = Thread.currentThread().getClass();
    return type != Thread.class && type.getName().equals("java.lang.VirtualThread");
  }

  /** What {@code loadClass} gives, with null in place of the exception. */
  public @Nullable Class<?> loadOrNull(String name) {
    return Native.loadClassOrNull(loader, name);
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
        || hasModulePath
        || !isUsable()) {
      return true;
    }
    return modulePackages.containsKey(resource.substring(0, slash).replace('/', '.'))
        || (mayHaveClassPath && Native.seesOnClassPath(loader, resource));
  }
}
