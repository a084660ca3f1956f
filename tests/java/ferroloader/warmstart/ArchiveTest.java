package ferroloader.warmstart;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.BootJar;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A CDS archive before Java 25, and an AOT cache from then on. */
class ArchiveTest {
  private static final boolean AOT = Runtime.version().feature() >= 25;
  private static final String WRITE = AOT ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=";
  private static final String READ = AOT ? "-XX:AOTCache=" : "-XX:SharedArchiveFile=";

  @TempDir Path folder;

  private static Jar program(String greeting) throws IOException {
    return Javac.compile(
        "package app; public class Main { public static void main(String[] a) { lib.A.greet(); } }",
        "package lib; public class A { public static void greet() { System.out.print(\"%s\"); } }"
            .formatted(greeting));
  }

  private void writeApplications(String greeting) throws IOException {
    Jar classes = program(greeting);
    Jar library = new Jar().add("lib/A.class", classes.entries().get("lib/A.class"));
    classes.manifest("Main-Class: app.Main").writeTo(folder.resolve("plain.jar"));
    new BootJar()
        .classes(classes.remove("lib/A.class"))
        .library("a.jar", library)
        .stored()
        .writeTo(folder.resolve("fat.jar"));
  }

  private String launch(String application, String... options) throws IOException {
    return Jvm.current()
        .directory(folder)
        .options(options)
        .run("-Xlog:class+load:file=loaded.log", "-jar", Jvm.productJar() + "", "-jar", application)
        .assertSuccess()
        .stdout();
  }

  private boolean cameFromTheArchive(String className) throws IOException {
    List<String> lines =
        Files.readAllLines(folder.resolve("loaded.log")).stream()
            .filter(line -> line.contains(" " + className + " source: "))
            .toList();
    assertEquals(1, lines.size(), className);
    return lines.get(0).contains("source: shared objects file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain.jar", "fat.jar"})
  void classesComeFromTheArchiveWithOrWithoutAProfile(String application) throws IOException {
    writeApplications("hello");
    String profile = "-Dferroloader.profile=app.profile";
    launch(application, WRITE + "archive", profile);

    for (String option : List.of("-Dferroloader.profile=", profile)) {
      assertEquals("hello", launch(application, READ + "archive", option));
      assertTrue(cameFromTheArchive("app.Main"));
      assertTrue(cameFromTheArchive("lib.A"));
    }
  }

  @Test
  void changedClassComesFromTheJar() throws IOException {
    writeApplications("hello");
    launch("plain.jar", WRITE + "archive");
    writeApplications("howdy");

    assertEquals("howdy", launch("plain.jar", READ + "archive"));
    assertTrue(cameFromTheArchive("app.Main"));
    assertFalse(cameFromTheArchive("lib.A"));
  }
}
