package ferroloader.loading;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The modules that the JVM started with: the JDK's, and the host's if it has any. */
final class BootModules {
  /** Made on the first question about a resource. Threads that race make equal maps. */
  private static volatile @Nullable Map<String, Module> byPackage;

  private BootModules() {}

  /** Whether a class is the JDK's, or an agent's on the boot class path. */
  static boolean isJdk(Class<?> type) {
    return type.getClassLoader() == null || isJdk(type.getModule());
  }

  /** Some of the JDK's modules, such as the compiler, have the application loader. */
  private static boolean isJdk(Module module) {
    String name = module.getName();
    return name != null && (name.startsWith("java.") || name.startsWith("jdk."));
  }

  /** The module of the JDK that has the package of a resource. */
  static @Nullable Module ofJdk(String resource) {
    Map<String, Module> modules = byPackage;
    if (modules == null) {
      modules = new HashMap<>(2048);
      for (Module module : ModuleLayer.boot().modules()) {
        for (String name : isJdk(module) ? module.getPackages() : Set.<String>of()) {
          modules.put(name, module);
        }
      }
      byPackage = modules;
    }
    int slash = resource.lastIndexOf('/');
    return slash < 0 ? null : modules.get(resource.substring(0, slash).replace('/', '.'));
  }
}
