package ferroloader;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * For the system loader, whose parent has the same class path: modules come first, as always, but
 * the parent's class path is passed over. With ordinary delegation the parent would define
 * everything.
 */
final class SystemDelegation extends Delegation {
  /** A module there may hold any resource, and only the parent reads it. */
  static final boolean HAS_MODULE_PATH = System.getProperty("jdk.module.path") != null;

  /** The parent has defined these, and a second copy would be other types. */
  private static final Set<String> OWN_PACKAGES =
      Set.of("ferroloader", "ferroloader.search", "ferroloader.bridge");

  /** Answers for the classes of every module, whichever loader has it. */
  private final Parent platform = new Parent(ClassLoader.getPlatformClassLoader());

  SystemDelegation(ClassLoader parent) {
    super(parent);
  }

  @Override
  @Nullable Class<?> classBefore(String className) {
    boolean isOurs =
        className.startsWith("ferroloader.")
            && OWN_PACKAGES.contains(className.substring(0, className.lastIndexOf('.')));
    return (isOurs ? parent : platform).loadOrNull(className);
  }

  @Override
  Parent beforeResource(String name) {
    Module module = BootModules.owning(name);
    boolean isParents =
        module != null && module.getClassLoader() == SystemDelegation.class.getClassLoader();
    return isParents || HAS_MODULE_PATH ? parent : platform;
  }
}
