package drivers;

import ferroloader.NativeClassLoader;
import java.io.IOException;
import java.nio.file.Path;
import org.pf4j.PluginDependency;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginManager;

/** In PF4J's order: the plugin, the plugins that it depends on, then the host. */
final class Pf4jLoader extends NativeClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final PluginDescriptor descriptor;
  private final PluginManager manager;

  Pf4jLoader(Path plugin, PluginDescriptor descriptor, PluginManager manager) throws IOException {
    super(
        builder().name(descriptor.getPluginId()).addPlugin(plugin).childFirst().share("org.pf4j"));
    this.descriptor = descriptor;
    this.manager = manager;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try {
      return super.findClass(name);
    } catch (ClassNotFoundException notOwn) {
      for (PluginDependency dependency : descriptor.getDependencies()) {
        try {
          return manager.getPluginClassLoader(dependency.getPluginId()).loadClass(name);
        } catch (ClassNotFoundException ignored) {
          // The next one may have it.
        }
      }
      throw notOwn;
    }
  }
}
