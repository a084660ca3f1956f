package ferroloader.support;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.nio.file.ExtendedOpenOption;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/** What the running JVM holds. Descriptors and resident memory come from Linux's /proc. */
public final class ThisProcess {
  private ThisProcess() {}

  /** The files under a directory that are open, on Linux once for each descriptor. */
  public static List<Path> openFilesUnder(Path directory) throws IOException {
    Path real = directory.toRealPath();
    if (OS.WINDOWS.isCurrentOs()) {
      try (Stream<Path> files = Files.walk(real)) {
        return files.filter(Files::isRegularFile).filter(ThisProcess::hasReader).toList();
      }
    }
    return openFiles().stream().filter(file -> file.startsWith(real)).toList();
  }

  /** Windows grants sole access only to a file that nobody has open. */
  private static boolean hasReader(Path file) {
    try {
      Files.newByteChannel(file, ExtendedOpenOption.NOSHARE_READ).close();
      return false;
    } catch (IOException sharingViolation) {
      return true;
    }
  }

  public static List<Path> openFiles() throws IOException {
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

  public static long residentMegabytes() throws IOException {
    return number("/proc/self/status", "VmRSS") / 1024;
  }

  public static long peakMegabytes() throws IOException {
    return number("/proc/self/status", "VmHWM") / 1024;
  }

  /** The memory that counts against the limit on data, touched or not. */
  public static long dataMegabytes() throws IOException {
    return number("/proc/self/status", "VmData") / 1024;
  }

  /** The bytes that all its threads have read from files so far. */
  public static long bytesRead() throws IOException {
    return number("/proc/self/io", "rchar");
  }

  private static long number(String file, String field) throws IOException {
    String text = Files.readString(Path.of(file));
    return Long.parseLong(text.replaceFirst("(?s).*" + field + ":\\s*(\\d+).*", "$1"));
  }

  /** The names of its threads, native ones included, cut to 15 characters. */
  public static List<String> threadNames() throws IOException {
    List<String> names = new ArrayList<>();
    try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
      for (Path thread : threads.toList()) {
        try {
          names.add(Files.readString(thread.resolve("comm")).strip());
        } catch (IOException ignored) {
          // It has ended since the listing.
        }
      }
    }
    return names;
  }

  public static long liveHeapBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** Runs the collector, and lets cleaners run, until a condition holds. */
  public static void collectUntil(String what, Callable<Boolean> condition) throws Exception {
    for (int attempt = 0; !condition.call(); attempt++) {
      assertTrue(attempt < 100, "still not true after many collections: " + what);
      System.gc();
      Thread.sleep(10 + 2 * attempt);
    }
  }
}
