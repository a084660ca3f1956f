package ferroloader.reliability;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What the running JVM holds. Descriptors and resident memory come from Linux's /proc. */
final class ThisProcess {
  private ThisProcess() {}

  /** The files under a directory that are open, once for each descriptor. */
  static List<Path> openFilesUnder(Path directory) throws IOException {
    Path real = directory.toRealPath();
    return openFiles().stream().filter(file -> file.startsWith(real)).toList();
  }

  static List<Path> openFiles() throws IOException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          files.add(Files.readSymbolicLink(descriptor));
        } catch (NoSuchFileException ignored) {
          // Another thread has closed it since the listing.
        }
      }
    }
    return files;
  }

  static long residentMegabytes() throws IOException {
    String status = Files.readString(Path.of("/proc/self/status"));
    return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+) kB.*", "$1")) / 1024;
  }

  static long liveHeapBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** Runs the collector, and lets cleaners run, until a condition holds. */
  static void collectUntil(String what, Callable<Boolean> condition) throws Exception {
    for (int attempt = 0; !condition.call(); attempt++) {
      assertTrue(attempt < 100, "still not true after many collections: " + what);
      System.gc();
      Thread.sleep(10 + 2 * attempt);
    }
  }
}
