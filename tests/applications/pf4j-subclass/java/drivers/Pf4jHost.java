package drivers;

import ferroloader.Unloading;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.pf4j.DefaultPluginManager;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginLoader;
import org.pf4j.PluginManager;

/** Starts the plugins in a folder, runs their extensions, and unloads them. */
public final class Pf4jHost {
  private Pf4jHost() {}

  /** Takes the folder, and {@code ours} or {@code theirs} for the class loader. */
  public static void main(String[] args) throws InterruptedException {
    Path folder = Path.of(args[0]);
    PluginManager manager =
        args[1].equals("ours") ? new Manager(folder) : new DefaultPluginManager(folder);
    manager.loadPlugins();
    manager.startPlugins();
    manager.getExtensions(Runnable.class).forEach(Runnable::run);
    System.out.println(manager.getPlugins().get(0).getPluginClassLoader().getClass().getName());

    List<Unloading> unloadings =
        manager.getPlugins().stream()
            .map(it -> Unloading.watch(it.getPluginClassLoader()))
            .toList();
    manager.stopPlugins();
    manager.unloadPlugins();
    for (Unloading unloading : unloadings) {
      unloading.awaitCollection(Duration.ofSeconds(10));
      System.out.println(unloading.whyRetained());
    }
  }

  private static final class Manager extends DefaultPluginManager {
    Manager(Path folder) {
      super(folder);
    }

    @Override
    protected PluginLoader createPluginLoader() {
      return new PluginLoader() {
        @Override
        public boolean isApplicable(Path plugin) {
          return true;
        }

        @Override
        public ClassLoader loadPlugin(Path plugin, PluginDescriptor descriptor) {
          try {
            return new Pf4jLoader(plugin, descriptor, Manager.this);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      };
    }
  }
}
