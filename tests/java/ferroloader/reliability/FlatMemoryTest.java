package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc")
@Tag("heavy")
class FlatMemoryTest {
  private static final int GROWTH_ALLOWED_MEGABYTES = 12;

  @TempDir Path directory;

  @Test
  void millionDistinctMissesKeepNothing() throws IOException {
    run(Misses.class, marker("a"));
  }

  @Test
  void tenThousandCyclesOfCreateLoadAndCloseKeepNothing() throws IOException {
    run(ClosedLoaders.class, withEntries(200));
  }

  @Test
  void loadersThatAreNeverClosedGiveBackTheirNativeMemory() throws IOException {
    run(DroppedLoaders.class, withEntries(10_000));
  }

  /** A heap that is resident from the start, and one small compiler, leave only leaks to grow. */
  private void run(Class<?> program, Jar jar) throws IOException {
    Jvm.current()
        .options("-Xms32m", "-Xmx32m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC")
        .options("-XX:TieredStopAtLevel=1")
        .runMain(program, jar.writeTo(directory.resolve("a.jar")))
        .assertSuccess();
  }

  private static Jar withEntries(int count) {
    Jar jar = marker("a");
    IntStream.range(0, count).forEach(i -> jar.add("a/resource/with/a/long/name/" + i, ""));
    return jar;
  }

  /** Runs one batch to warm up, and then more, which must not add to what the process holds. */
  private static void assertFlat(int batches, Executable batch) throws Throwable {
    batch.execute();
    long heap = ThisProcess.liveHeapBytes();
    long resident = ThisProcess.residentMegabytes();
    int descriptors = ThisProcess.openFiles().size();
    for (int i = 0; i < batches; i++) {
      batch.execute();
      System.gc();
    }
    ThisProcess.collectUntil(
        "the heap is as it was", () -> ThisProcess.liveHeapBytes() - heap < 1 << 20);
    ThisProcess.collectUntil(
        "descriptors are as they were", () -> ThisProcess.openFiles().size() <= descriptors);
    long growth = ThisProcess.residentMegabytes() - resident;
    assertTrue(growth < GROWTH_ALLOWED_MEGABYTES, "resident memory grew by " + growth + " MB");
  }

  static final class Misses {
    public static void main(String[] arguments) throws Throwable {
      NativeClassLoader loader = loaderOn(Path.of(arguments[0]));
      AtomicInteger next = new AtomicInteger();
      assertFlat(
          10,
          () -> {
            for (int i = 0; i < 100_000; i++) {
              String name = "p" + next.incrementAndGet() + ".Gone";
              assertThrows(ClassNotFoundException.class, () -> loader.loadClass(name));
            }
          });
      assertEquals(1_100_000, loader.stats().misses());
    }
  }

  static final class ClosedLoaders {
    public static void main(String[] arguments) throws Throwable {
      assertFlat(
          20,
          () -> {
            for (int i = 0; i < 500; i++) {
              try (var loader = loaderOn(Path.of(arguments[0]))) {
                assertServes(loader, "a");
              }
            }
          });
    }
  }

  static final class DroppedLoaders {
    public static void main(String[] arguments) throws Throwable {
      Path jar = Path.of(arguments[0]);
      assertFlat(
          20,
          () -> {
            for (int i = 0; i < 10; i++) {
              assertServes(loaderOn(jar), "a");
            }
            ThisProcess.collectUntil(
                "the jar is closed", () -> ThisProcess.openFilesUnder(jar).isEmpty());
          });
    }
  }
}
