package ferroloader.warmstart;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A CDS archive before Java 25, and an AOT cache from then on. */
@Tag("heavy")
class ArchiveTest {
  private static final boolean AOT = Runtime.version().feature() >= 25;
  private static final String WRITE = AOT ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=";
  private static final String READ = AOT ? "-XX:AOTCache=" : "-XX:SharedArchiveFile=";

  @TempDir Path folder;

  private static final String HOST =
      """
      import java.nio.file.Path;

      public class Host {
        public static void main(String[] profile) throws Exception {
          var builder = ferroloader.NativeClassLoader.builder().add(Path.of("plugin.jar"));
          var loader = (profile.length > 0 ? builder.profile(Path.of(profile[0])) : builder).build();
          System.out.print(loader.loadClass("p.A").getConstructor().newInstance());
        }
      }
      """;

  @BeforeEach
  void writeJars() throws IOException {
    Javac.compile(HOST).writeTo(folder.resolve("host.jar"));
    writePlugin("hello");
  }

  private void writePlugin(String tag) throws IOException {
    new Jar()
        .addClass("p.Base", "")
        .addClass("p.A", tag, "p.Base")
        .writeTo(folder.resolve("plugin.jar"));
  }

  private String run(Jvm jvm, String... arguments) throws IOException {
    return jvm.directory(folder)
        .classPath(folder.resolve("host.jar"), Jvm.productJar())
        .run(arguments)
        .assertSuccess()
        .stdout();
  }

  private static Jvm writing() {
    return Jvm.current().options(WRITE + "archive");
  }

  private static Jvm reading() {
    return Jvm.current().options(READ + "archive", "-Xlog:class+load:file=loaded.log");
  }

  private boolean cameFromTheArchive(String className) throws IOException {
    List<String> lines =
        Files.readAllLines(folder.resolve("loaded.log")).stream()
            .filter(line -> line.contains(" " + className + " source: "))
            .toList();
    assertEquals(1, lines.size(), className);
    return lines.get(0).contains("source: shared objects file");
  }

  @Test
  void classesComeFromTheArchiveWithOrWithoutAProfile() throws IOException {
    run(writing(), "Host", "app.profile");

    for (String command : List.of("Host", "Host app.profile")) {
      assertEquals("hello", run(reading(), command.split(" ")));
      assertTrue(cameFromTheArchive("p.Base"));
      assertTrue(cameFromTheArchive("p.A"));
    }
  }

  @Test
  void changedClassComesFromTheJar() throws IOException {
    run(writing(), "Host");
    writePlugin("howdy");

    assertEquals("howdy", run(reading(), "Host"));
    assertTrue(cameFromTheArchive("p.Base"));
    assertFalse(cameFromTheArchive("p.A"));
  }

  @Test
  void archiveThatWasWrittenUnderTheLauncherDoesNotBreakItsNextRun() throws IOException {
    String[] launcher = {"-jar", Jvm.productJar().toString()};
    run(writing().options(launcher), "Host");

    assertEquals("hello", run(reading().options(launcher), "Host"));
  }
}
