package host;

import ferroloader.NativeClassLoader;
import host.api.TextPlugin;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ServiceLoader;

/** Runs two plugins on two versions of one library, then updates one while the other lives on. */
public final class PluginHost {
  private PluginHost() {}

  /** Takes the folder of plugins, in which it replaces {@code reverse/plugin.jar}. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path plugins = Path.of(args[0]);
    try (NativeClassLoader swapCase = open(plugins.resolve("swapcase"))) {
      call(swapCase);
      Reference<ClassLoader> retired = callOnce(plugins.resolve("reverse"));

      Files.copy(
          plugins.resolve("reverse-update/plugin.jar"),
          plugins.resolve("reverse/plugin.jar"),
          StandardCopyOption.REPLACE_EXISTING);
      System.out.println("replaced reverse/plugin.jar");
      callOnce(plugins.resolve("reverse"));
      call(swapCase);

      System.out.println("old loader collected: " + isCollected(retired));
    }
  }

  private static NativeClassLoader open(Path folder) throws IOException {
    return NativeClassLoader.builder()
        .name(folder.getFileName().toString())
        .addJarsIn(folder)
        .isolated()
        .share("host.api")
        .build();
  }

  private static void call(NativeClassLoader loader) {
    for (TextPlugin plugin : ServiceLoader.load(TextPlugin.class, loader)) {
      String result = loader.callInContext(() -> plugin.apply("Hello Plugin World"));
      System.out.printf(
          "%s on Commons Lang %s: %s%n", loader.getName(), plugin.libraryVersion(), result);
    }
  }

  private static Reference<ClassLoader> callOnce(Path folder) throws IOException {
    try (NativeClassLoader loader = open(folder)) {
      call(loader);
      return new WeakReference<>(loader);
    }
  }

  private static boolean isCollected(Reference<?> reference) throws InterruptedException {
    for (int attempt = 0; attempt < 100 && reference.get() != null; attempt++) {
      System.gc();
      Thread.sleep(10);
    }
    return reference.get() == null;
  }
}
