package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SkippedJarTest {
  @TempDir Path directory;

  @Test
  void corruptJarIsLoggedOnceAndAMissingOneNotAtAll() throws Exception {
    Path corrupt = corrupt("corrupt.jar");
    Path missing = directory.resolve("missing.jar");
    Path last = corrupt("last.jar");
    try (Warnings warnings = Warnings.collect();
        var loader = loaderOn(missing, corrupt, good());
        var later = loaderOn(last)) {
      assertServes(loader, "good");
      assertNull(loader.getResource("gone.txt"));
      // Warnings arrive in order, so once this one is in, so are all of the first loader's.
      assertNull(later.getResource("gone.txt"));
      warnings.await(last.toString());
      assertEquals(1, warnings.containing(corrupt.toString()).size());
      assertEquals(List.of(), warnings.containing(missing.toString()));
    }
  }

  @Test
  void laterMissCarriesTheReasonAsASuppressedException() throws Exception {
    Path corrupt = corrupt("corrupt.jar");
    try (var loader = loaderOn(directory.resolve("missing.jar"), corrupt, good())) {
      for (String name : List.of("p.Lost", "p.AlsoLost")) {
        var miss = assertThrows(ClassNotFoundException.class, () -> loader.loadClass(name));
        assertEquals(name, miss.getMessage());
        assertEquals(1, miss.getSuppressed().length);
        assertMentions(miss.getSuppressed()[0], corrupt.toString(), "zip");
      }
    }
  }

  @Test
  void missBehindHundredsOfDamagedJarsNamesAFewAndCountsTheRest() throws Exception {
    for (int i = 0; i < 500; i++) {
      corrupt(i + ".jar");
    }
    Jvm.current().runMain(ManyDamaged.class, directory).assertSuccess();
  }

  static final class ManyDamaged {
    public static void main(String[] arguments) throws IOException {
      Stream<Path> jars = IntStream.range(0, 500).mapToObj(i -> Path.of(arguments[0], i + ".jar"));
      ClassLoader loader = loaderOn(jars.toArray(Path[]::new));
      var miss = assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Lost"));
      Throwable[] reasons = miss.getSuppressed();
      assertEquals(9, reasons.length);
      assertMentions(reasons[0], "0.jar", "zip");
      assertMentions(reasons[8], "492");
    }
  }

  @Test
  void jarWithADamagedManifestIsSkipped() throws Exception {
    Jar jar = marker("damaged").addClass("p.Lost", "").manifest("Multi-Release: true");
    jar.alter(JarFile.MANIFEST_NAME, entry -> entry.crc ^= 1);
    try (var loader = loaderOn(jar.writeTo(directory.resolve("a.jar")), good())) {
      assertServes(loader, "good");
      var miss = assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Lost"));
      assertMentions(miss, "a.jar", JarFile.MANIFEST_NAME, "checksum");
    }
  }

  @Test
  void malformedManifestLineIsLogged() throws Exception {
    Path jar = marker("kept").manifest("no colon here").writeTo(directory.resolve("a.jar"));
    try (Warnings warnings = Warnings.collect();
        var loader = loaderOn(jar)) {
      assertServes(loader, "kept");
      assertTrue(warnings.await(jar.toString()).contains("no colon here"));
    }
  }

  private Path good() throws IOException {
    return marker("good").writeTo(directory.resolve("good.jar"));
  }

  private Path corrupt(String name) throws IOException {
    byte[] whole = new Jar().addClass("p.Lost", "lost").toBytes();
    return Files.write(directory.resolve(name), Arrays.copyOf(whole, whole.length - 30));
  }
}
