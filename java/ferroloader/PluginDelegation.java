package ferroloader;

import ferroloader.search.SearchPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Child-first or isolated: the JDK and the shared packages, then the loader's own class path, then,
 * unless isolated, the parent.
 *
 * <p>The loader's {@code getParent()} stays the host's loader even when isolated, because {@code
 * ServiceLoader} finds some of the JDK's providers only by walking up through the application
 * loader.
 */
final class PluginDelegation extends Delegation {
  private static final String SERVICES = "META-INF/services/";

  private final Parent platform = new Parent(ClassLoader.getPlatformClassLoader());
  private final SearchPath own;
  private final boolean isIsolated;
  private final String[] sharedPackages;
  private final String[] sharedFolders;

  private PluginDelegation(
      @Nullable ClassLoader parent, SearchPath own, boolean isIsolated, List<String> shared) {
    super(parent);
    this.own = own;
    this.isIsolated = isIsolated;
    sharedPackages = new String[shared.size()];
    sharedFolders = new String[shared.size()];
    for (int i = 0; i < shared.size(); i++) {
      sharedPackages[i] = shared.get(i) + ".";
      sharedFolders[i] = sharedPackages[i].replace('.', '/');
    }
  }

  static Delegation of(
      @Nullable ClassLoader parent, SearchPath own, boolean isIsolated, List<String> shared) {
    return new PluginDelegation(parent, own, isIsolated, shared);
  }

  @Override
  @Nullable Class<?> classBefore(String className) {
    Class<?> shared =
        startsWithAny(className, sharedPackages) ? parent.loadOrNull(className) : null;
    if (shared != null) {
      return shared;
    }
    // The platform loader also answers for the host's own modules.
    Class<?> found = platform.loadOrNull(className);
    return found != null && (found.getClassLoader() == null || BootModules.isJdk(found.getModule()))
        ? found
        : null;
  }

  @Override
  @Nullable Parent afterClass() {
    return isIsolated ? null : parent;
  }

  @Override
  @Nullable Parent beforeResource(String name) {
    if (startsWithAny(name, sharedFolders)) {
      return parent;
    }
    Module module = BootModules.owning(name);
    if (module != null && BootModules.isJdk(module)) {
      return module.getClassLoader() == null ? platform : new Parent(module.getClassLoader());
    }
    return isIsolated ? platform : null;
  }

  @Override
  @Nullable Parent afterResource(String name) {
    return isIsolated || beforeResource(name) != null || isOwnService(name) ? null : parent;
  }

  /**
   * The parent's providers implement the parent's copy of such a service, so none would be a
   * subtype.
   */
  private boolean isOwnService(String resource) {
    if (!resource.startsWith(SERVICES)) {
      return false;
    }
    String classFile = resource.substring(SERVICES.length()).replace('.', '/') + ".class";
    return own.findResource(classFile) != null && resourceBefore(classFile) == null;
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
