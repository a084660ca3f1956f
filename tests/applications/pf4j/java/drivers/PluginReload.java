package drivers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.pf4j.JarPluginManager;
import org.pf4j.PluginManager;

/** A PF4J host that puts each version of a plugin under one file name, runs it and unloads it. */
public final class PluginReload {
  private PluginReload() {}

  /** Takes the plugin's jars. */
  public static void main(String[] args) throws IOException {
    Path installed = Path.of("installed.jar");
    PluginManager manager = new JarPluginManager();
    for (String version : args) {
      Files.copy(Path.of(version), installed, StandardCopyOption.REPLACE_EXISTING);
      String id = manager.loadPlugin(installed);
      manager.startPlugin(id);
      System.out.println("extensions: " + manager.getExtensions(Runnable.class, id));
      try (InputStream text = manager.getPluginClassLoader(id).getResourceAsStream("r.txt")) {
        System.out.println("resource: " + new String(text.readAllBytes(), UTF_8));
      }
      System.out.println("unloaded: " + manager.unloadPlugin(id));
    }
  }
}
