package ferroloader.loading;

import ferroloader.source.Search;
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
public final class PluginDelegation extends Delegation {
  private static final String SERVICES = "META-INF/services/";

  private final Parent jdk = new Parent(ClassLoader.getPlatformClassLoader(), true);
  private final Route jdkFirst;
  private final Search own;
  private final boolean isIsolated;
  private final List<String> shared;

  public PluginDelegation(
      @Nullable ClassLoader parent, Search own, boolean isIsolated, List<String> shared) {
    super(parent);
    this.own = own;
    this.isIsolated = isIsolated;
    this.shared = List.copyOf(shared);
    jdkFirst = new Route(jdk, isIsolated ? null : this.parent);
  }

  @Override
  public Route ofClass(String name) {
    // A parent need not delegate to the platform loader.
    return isShared(name) && BootModules.ofJdk(name.replace('.', '/')) == null
        ? parentFirst
        : jdkFirst;
  }

  @Override
  public Route ofResource(String name) {
    Module module = BootModules.ofJdk(name);
    if (module != null) {
      ClassLoader loader = module.getClassLoader();
      return new Route(loader == null ? jdk : new Parent(loader, true), null);
    }
    // A dot in a folder's name makes it no package.
    if (!shared.isEmpty() && isShared(name.replace('.', ' ').replace('/', '.'))) {
      return parentFirst;
    }
    return isIsolated ? jdkFirst : new Route(null, isOwnService(name) ? null : parent);
  }

  private boolean isShared(String name) {
    for (String prefix : shared) {
      if (name.startsWith(prefix) && name.startsWith(".", prefix.length())) {
        return true;
      }
    }
    return false;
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
    return own.findResource(classFile) != null
        && Parent.resource(ofResource(classFile).before(), classFile) == null;
  }
}
