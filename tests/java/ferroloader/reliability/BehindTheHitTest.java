package ferroloader.reliability;

import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.LoaderKind.sameOutput;
import static ferroloader.support.Resources.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import ferroloader.support.Outcome;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A lookup neither waits for nor pays again for a file behind the one that answers it. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs mkfifo and /proc")
class BehindTheHitTest {
  private static final int JARS = 40;

  @TempDir Path directory;

  @BeforeEach
  void writeJars() throws IOException {
    for (int i = 0; i < JARS; i++) {
      new Jar().add(i + ".txt", "" + i).writeTo(directory.resolve(i + ".jar"));
    }
    Outcome.of(new ProcessBuilder("mkfifo", directory + "/pipe.jar")).assertSuccess();
  }

  private static Path[] jarsAnd(int count, String directory, String... more) {
    return Stream.concat(IntStream.range(0, count).mapToObj(i -> i + ".jar"), Stream.of(more))
        .map(name -> Path.of(directory, name))
        .toArray(Path[]::new);
  }

  /** Opening a pipe blocks as opening a file on a dead mount does. */
  @Test
  void pipeBehindTheHitHoldsUpNeitherTheLookupNorClose() throws IOException {
    Jvm jvm = Jvm.current().timeout(Duration.ofMinutes(1));
    assertEquals(JARS, sameOutput(jvm, PipeBehind.class, directory).size());
  }

  static final class PipeBehind {
    public static void main(String[] arguments) throws IOException {
      for (int count = 1; count <= JARS; count++) {
        Path[] classPath = jarsAnd(count, arguments[1], "pipe.jar");
        try (var loader = LoaderKind.valueOf(arguments[0]).on(classPath)) {
          System.out.println(text(loader.getResourceAsStream((count - 1) + ".txt")));
        }
      }
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void pipeThatTheSearchReachesIsSkippedAsDamaged() throws IOException {
    try (var loader = loaderOn(jarsAnd(0, directory.toString(), "pipe.jar", "1.jar"))) {
      assertEquals("1", text(loader.getResourceAsStream("1.txt")));
      assertMentions(
          assertThrows(ClassNotFoundException.class, () -> loader.loadClass("Gone")), "pipe.jar");
    }
  }

  @Test
  void hugeJarBehindEachHitIsIndexedOnce() throws IOException {
    Jar huge = marker("huge");
    IntStream.range(0, 20_000).forEach(i -> huge.add("name/".repeat(40) + i, ""));
    huge.writeTo(directory.resolve("huge.jar"));
    Jvm.current().runMain(HugeBehind.class, directory).assertSuccess();
  }

  static final class HugeBehind {
    public static void main(String[] arguments) throws IOException {
      NativeClassLoader loader = loaderOn(jarsAnd(JARS, arguments[0], "huge.jar"));
      assertNotNull(loader.getResource("0.txt"));
      long before = ThisProcess.bytesRead();
      for (int i = 6; i < JARS; i += 6) {
        assertNotNull(loader.getResource(i + ".txt"));
      }
      assertNotNull(loader.getResource("r.txt"));
      // The central directory is half of the file.
      long size = Files.size(Path.of(arguments[0], "huge.jar"));
      long read = ThisProcess.bytesRead() - before;
      assertTrue(read < size, read + " bytes were read for a jar of " + size);
    }
  }
}
