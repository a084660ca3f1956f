package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.ClassFiles.noise;
import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.LoaderKind.sameOutput;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import ferroloader.support.ThisProcess;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many loaders or streams at once, each time in a JVM of their own and beside the JDK's. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc")
@Tag("heavy")
class CrowdTest {
  private static final int JARS = 100;

  @TempDir static Path directory;

  @BeforeAll
  static void writeJars() throws IOException {
    for (int i = 0; i < JARS; i++) {
      Jar jar = new Jar().manifest("Implementation-Title: " + i).add(i + ".txt", "old");
      for (int entry = 0; entry < 500; entry++) {
        jar.add("library" + i + "/part" + entry / 25 + "/SomeResource" + entry, "");
      }
      jar.addClass("p.C" + i, "").writeTo(directory.resolve(i + ".jar"));
    }
    new Jar().add("big.bin", noise(300_000)).writeTo(directory.resolve("big.jar"));
  }

  @ParameterizedTest(name = "kept: {0}, {1}")
  @CsvSource({"true, -Xmx256m", "false, -Xmx64m", "false, -Xmx4g"})
  void loadersOnTheSameJarsTakeNoMoreThanTheJdks(boolean kept, String heap) throws IOException {
    Peak jdk = Peak.of(LoaderKind.JDK, heap, ManyLoaders.class, directory, kept);
    Peak ours = Peak.of(LoaderKind.OURS, heap, ManyLoaders.class, directory, kept);
    assertTrue(ours.megabytes() <= jdk.megabytes(), ours + ", the JDK's " + jdk);
    assertTrue(ours.descriptors() <= jdk.descriptors() + 20, ours + ", the JDK's " + jdk);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xmx64m", "-Xmx4g"})
  void streamsThatAreNeverClosedTakeNoMoreThanTheJdks(String heap) throws IOException {
    Peak jdk = Peak.of(LoaderKind.JDK, heap, UnclosedStreams.class, directory);
    Peak ours = Peak.of(LoaderKind.OURS, heap, UnclosedStreams.class, directory);
    assertTrue(ours.megabytes() <= jdk.megabytes(), ours + ", the JDK's " + jdk);
  }

  @Test
  void jarReplacedUnderManyLoadersStaysOneVersionWithinFewDescriptors(@TempDir Path own)
      throws IOException {
    Jvm jvm = Jvm.current().maxOpenFiles(1024);
    assertEquals(List.of("[old]"), sameOutput(jvm, Replaced.class, directory, own));
  }

  @Test
  void loadersShareOneDescriptorUntilTheLastIsClosed(@TempDir Path own) throws Exception {
    Path jar = marker("a").writeTo(own.resolve("a.jar"));
    Path link = Files.createSymbolicLink(own.resolve("link.jar"), jar);
    try (var last = loaderOn(link)) {
      try (var first = loaderOn(jar)) {
        assertServes(first, "a");
        assertNotNull(last.getResource("r.txt"));
        assertEquals(1, ThisProcess.openFilesUnder(own).size());
      }
      assertServes(last, "a");
      assertTrue(last.getResource("r.txt").toString().contains("link.jar"));
      assertEquals(link.toString(), last.explain("p.A").location().orElseThrow().element());
    }
    assertEquals(List.of(), ThisProcess.openFilesUnder(own));
  }

  private static Path[] commonJarsAnd(Path last, String directory) {
    Stream<Path> common = IntStream.range(0, JARS).mapToObj(i -> Path.of(directory, i + ".jar"));
    return Stream.concat(common, Stream.of(last)).toArray(Path[]::new);
  }

  private record Peak(long megabytes, long descriptors) {
    static Peak of(LoaderKind kind, String heap, Class<?> program, Object... arguments)
        throws IOException {
      List<String> lines = kind.run(Jvm.current().options(heap), program, arguments);
      return new Peak(Long.parseLong(lines.get(0)), Long.parseLong(lines.get(1)));
    }

    static void print(int descriptors) throws IOException {
      System.out.println(ThisProcess.peakMegabytes() + "\n" + descriptors);
    }
  }

  static final class ManyLoaders {
    public static void main(String[] arguments) throws Exception {
      List<ClassLoader> kept = new ArrayList<>();
      int descriptors = 0;
      for (int i = 0; i < 200; i++) {
        Path own = marker("own").replace(Path.of(arguments[1], "own" + i + ".jar"));
        ClassLoader loader = LoaderKind.valueOf(arguments[0]).on(commonJarsAnd(own, arguments[1]));
        loader.loadClass("p.C" + i % JARS);
        assertNull(loader.getResource("gone.txt"));
        if (Boolean.parseBoolean(arguments[2])) {
          kept.add(loader);
        }
        descriptors = Math.max(descriptors, new File("/proc/self/fd").list().length);
      }
      Peak.print(descriptors);
      Reference.reachabilityFence(kept);
    }
  }

  static final class UnclosedStreams {
    public static void main(String[] arguments) throws Exception {
      ClassLoader loader = LoaderKind.valueOf(arguments[0]).on(Path.of(arguments[1], "big.jar"));
      for (int i = 0; i < 10_000; i++) {
        assertNotEquals(-1, loader.getResourceAsStream("big.bin").read());
      }
      Peak.print(0);
    }
  }

  static final class Replaced {
    public static void main(String[] arguments) throws Exception {
      Path last = marker("old").replace(Path.of(arguments[2], "last.jar"));
      List<ClassLoader> loaders = new ArrayList<>();
      for (int i = 0; i < 50; i++) {
        loaders.add(LoaderKind.valueOf(arguments[0]).on(commonJarsAnd(last, arguments[1])));
        bytes(loaders.get(i).getResourceAsStream("r.txt"));
      }
      marker("new").replace(last);
      Set<String> tags = new TreeSet<>();
      for (ClassLoader loader : loaders) {
        tags.add(tagOf(loader.loadClass("p.A")));
        tags.add(text(loader.getResourceAsStream("r.txt")));
      }
      System.out.println(tags);
    }
  }
}
