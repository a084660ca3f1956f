package ferroloader.applications.unloading;

import com.sun.management.UnixOperatingSystemMXBean;
import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.Unloading;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Runs {@code plugin.zip} from the working directory, with the libraries in {@code native}. */
final class ReloadingHost {
  static final int RELOADS = 200;
  static final int WARM_UP = 20;

  private ReloadingHost() {}

  /** Takes the plugin's class and what to do. */
  public static void main(String[] args) throws Exception {
    switch (args[1]) {
      case "reload" -> reload(args[0]);
      case "leave open" -> explain(onItsOwnThread(() -> run(args[0], false)));
      case "share the thread" -> explain(run(args[0], true));
      default -> throw new IllegalArgumentException(args[1]);
    }
    System.exit(0);
  }

  private static void explain(Unloading unloading) {
    System.out.println(unloading.whyRetained());
  }

  private static void reload(String plugin) throws Exception {
    List<Unloading> unloadings = new ArrayList<>();
    for (int round = 1; round <= RELOADS; round++) {
      unloadings.add(onItsOwnThread(() -> run(plugin, true)));
      if (round == WARM_UP || round == RELOADS) {
        for (Unloading unloading : unloadings) {
          if (!unloading.awaitCollection(Duration.ofSeconds(30))) {
            throw new AssertionError(unloading.whyRetained());
          }
        }
        printUsage();
      }
    }
  }

  /** What a library leaves in thread-local variables goes with the thread. */
  private static Unloading onItsOwnThread(Callable<Unloading> action) throws Exception {
    FutureTask<Unloading> task = new FutureTask<>(action);
    Thread thread = new Thread(task);
    thread.start();
    thread.join();
    return task.get();
  }

  private static Unloading run(String className, boolean shutsDown) throws Exception {
    LoaderBuilder builder = NativeClassLoader.builder().addPlugin(Path.of("plugin.zip")).isolated();
    NativeClassLoader loader = builder.nativeLibraries(Path.of("native")).build();
    Object answer =
        loader.callInContext(
            () -> {
              Object plugin = loader.loadClass(className).getConstructor().newInstance();
              Object result = ((Callable<?>) plugin).call();
              if (shutsDown && plugin instanceof AutoCloseable closeable) {
                closeable.close();
              }
              return result;
            });
    Unloading unloading = loader.unload();
    if (!answer.equals("42") || !unloading.failures().isEmpty()) {
      throw new AssertionError(answer + " " + unloading.failures());
    }
    return unloading;
  }

  /** Metaspace in kilobytes, descriptors, threads and temporary files. */
  private static void printUsage() throws IOException {
    long metaspace =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Metaspace"))
            .findAny()
            .orElseThrow()
            .getUsage()
            .getUsed();
    long descriptors =
        ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
            .getOpenFileDescriptorCount();
    int threads = ManagementFactory.getThreadMXBean().getThreadCount();
    try (Stream<Path> files = Files.walk(Path.of(System.getProperty("java.io.tmpdir")))) {
      System.out.printf("%d %d %d %d%n", metaspace >> 10, descriptors, threads, files.count());
    }
  }
}
