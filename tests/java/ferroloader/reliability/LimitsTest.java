package ferroloader.reliability;

import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import ferroloader.NativeClassLoader;
import ferroloader.support.BootJar;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case runs in a JVM that could not allocate what the input asks for. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs ulimit")
@Tag("heavy")
class LimitsTest {
  private static final int MEBIBYTE = 1 << 20;
  private static final int MEMORY_CAP_MEGABYTES = 160;

  @TempDir Path directory;

  @Test
  void classFilePastTheLimitIsRefusedInAJarAndInADirectory() throws IOException {
    long size = 256L * MEBIBYTE + 1;
    Path classes = marker("").writeDirectory(directory.resolve("classes"));
    try (var file = new RandomAccessFile(classes.resolve("p/A.class").toFile(), "rw")) {
      file.setLength(size);
    }
    Path jar = write(marker("").alter("p/A.class", entry -> entry.size = size));
    assertRefused(jar, "A.class", "limit of 268435456");
    assertRefused(classes, "A.class", "limit of 268435456");
  }

  @Test
  void manifestPastTheLimitSkipsItsJar() throws IOException {
    Jar jar = marker("").add(JarFile.MANIFEST_NAME, new byte[64 * MEBIBYTE + 1]);
    assertRefused(write(jar), JarFile.MANIFEST_NAME, "limit of 67108864");
  }

  @Test
  void entryCountPastTheLimitSkipsTheJar() throws IOException {
    Jar jar = marker("").layout(zip -> zip.phantomEntries = 16_000_000);
    assertRefused(write(jar), "entries", "limit of 16000000");
  }

  @Test
  void classPathHeaderMayReachTheLimitButNotPassIt() throws IOException {
    String header = "Class-Path: " + "gone.jar ".repeat(65_536);
    assertEquals("loaded", load(write(marker("loaded").manifest(header))));
    assertRefused(write(marker("").manifest(header + "x")), "Class-Path", "limit of 65536");
  }

  @Test
  void nestedJarsPastTheLimitAreRefusedBeforeAnyIsUnpacked() throws IOException {
    Jar application =
        new BootJar().library("a.jar", marker("")).library("b.jar", marker("")).deflated();
    for (String name : List.of("BOOT-INF/lib/a.jar", "BOOT-INF/lib/b.jar")) {
      application.alter(name, entry -> entry.size = 2100L * MEBIBYTE);
    }
    assertRefused(application.writeTo(directory.resolve("app.jar")), "limit of 4294967296");
  }

  @ParameterizedTest(name = "stored: {0}")
  @ValueSource(booleans = {false, true})
  void falseSizeWithinTheLimitAllocatesNothingLarge(boolean stored) throws IOException {
    Jar jar = marker("").alter("p/A.class", entry -> entry.size = 250L * MEBIBYTE);
    String refusal = assertRefused(write(stored ? jar.stored() : jar), "p/A.class");
    assertFalse(refusal.contains("memory"), refusal);
  }

  @Test
  void falseEntryCountWithinTheLimitAllocatesNothingLarge() throws IOException {
    assertEquals(
        "loaded", load(write(marker("loaded").layout(z -> z.phantomEntries = 15_000_000))));
  }

  @Test
  void entryThatInflatesFarPastItsStatedSizeIsRefused() throws IOException {
    Jar jar = new Jar().add("p/A.class", new byte[MEMORY_CAP_MEGABYTES * MEBIBYTE]);
    String refusal = assertRefused(write(jar.alterAll(entry -> entry.size = 1000)), "p/A.class");
    assertFalse(refusal.contains("memory"), refusal);
  }

  @Test
  void resourceLargerThanAllMemoryStreams() throws IOException {
    int size = (MEMORY_CAP_MEGABYTES + 10) * MEBIBYTE;
    Path jar = write(new Jar().add("large.bin", new byte[size]));
    Path classes = Files.createDirectory(directory.resolve("classes"));
    try (var file = new RandomAccessFile(classes.resolve("large.bin").toFile(), "rw")) {
      file.setLength(size);
    }
    assertEquals(Collections.nCopies(4, "" + size), capped(CountBytes.class, jar, classes).lines());
  }

  private Path write(Jar jar) throws IOException {
    return jar.writeTo(directory.resolve("a.jar"));
  }

  private static String assertRefused(Path path, String... phrases) throws IOException {
    String refusal = load(path);
    assertMentions(new IOException(refusal), path.toString());
    assertMentions(new IOException(refusal), phrases);
    return refusal;
  }

  private static String load(Path path) throws IOException {
    return capped(Load.class, path).stdout();
  }

  private static Outcome capped(Class<?> program, Object... arguments) throws IOException {
    return Jvm.current()
        .maxMemoryMegabytes(MEMORY_CAP_MEGABYTES)
        .options("-Xmx24m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
        .runMain(program, arguments)
        .assertSuccess();
  }

  /** Prints the tag of {@code p.A}, or why it does not load. */
  static final class Load {
    public static void main(String[] arguments) throws ReflectiveOperationException {
      Path path = Path.of(arguments[0]);
      try (var loader =
          path.endsWith("app.jar")
              ? NativeClassLoader.builder().addApplication(path).build()
              : loaderOn(path)) {
        System.out.print(tagOf(loader.loadClass("p.A")));
      } catch (ClassNotFoundException | IOException refusal) {
        refusal.printStackTrace(System.out);
      }
    }
  }

  /** Prints the length of {@code large.bin} in each path, as a stream and through its URL. */
  static final class CountBytes {
    public static void main(String[] paths) throws IOException {
      for (String path : paths) {
        try (var loader = loaderOn(Path.of(path));
            InputStream stream = loader.getResourceAsStream("large.bin");
            InputStream fromUrl = loader.getResource("large.bin").openStream()) {
          System.out.println(stream.transferTo(OutputStream.nullOutputStream()));
          System.out.println(fromUrl.transferTo(OutputStream.nullOutputStream()));
        }
      }
    }
  }
}
