package host;

import ferroloader.NativeClassLoader;
import ferroloader.Unloading;
import host.api.TextPlugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Runs two plugins on two versions of one library, and updates one while the other lives on. The
 * old version leaks, until the host finds out why.
 */
public final class PluginHost {
  private static final List<TextPlugin> recentlyUsed = new ArrayList<>();

  private PluginHost() {}

  /** Takes the folder of plugins, in which it replaces {@code reverse/plugin.jar}. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path plugins = Path.of(args[0]);
    try (NativeClassLoader swapCase = open(plugins.resolve("swapcase"))) {
      call(swapCase);
      Unloading retired = callOnce(plugins.resolve("reverse"));

      Files.copy(
          plugins.resolve("reverse-update/plugin.jar"),
          plugins.resolve("reverse/plugin.jar"),
          StandardCopyOption.REPLACE_EXISTING);
      System.out.println("replaced reverse/plugin.jar");
      callOnce(plugins.resolve("reverse"));
      call(swapCase);

      if (!retired.awaitCollection(Duration.ofMillis(100))) {
        System.out.println("leak: " + retired.whyRetained());
        recentlyUsed.clear();
      }
      System.out.println(
          "old loader collected: " + retired.awaitCollection(Duration.ofSeconds(10)));
    }
  }

  private static NativeClassLoader open(Path folder) throws IOException {
    return NativeClassLoader.builder()
        .name(folder.getFileName().toString())
        .addPlugin(folder)
        .isolated()
        .share("host.api")
        .build();
  }

  private static void call(NativeClassLoader loader) {
    for (TextPlugin plugin : ServiceLoader.load(TextPlugin.class, loader)) {
      String result = loader.callInContext(() -> plugin.apply("Hello Plugin World"));
      recentlyUsed.add(plugin);
      System.out.printf(
          "%s on Commons Lang %s: %s%n", loader.getName(), plugin.libraryVersion(), result);
    }
  }

  private static Unloading callOnce(Path folder) throws IOException {
    NativeClassLoader loader = open(folder);
    call(loader);
    return loader.unload();
  }
}
