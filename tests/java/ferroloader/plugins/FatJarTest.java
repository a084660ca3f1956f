package ferroloader.plugins;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Resources.text;
import static ferroloader.support.Resources.texts;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.BootJar;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import ferroloader.support.Signer;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FatJarTest {
  enum Form {
    STORED,
    DEFLATED,
    EXPLODED,
    BEHIND_A_SCRIPT
  }

  private final BootJar application =
      new BootJar()
          .classes(holding("classes"))
          .library("a.jar", holding("a"))
          .library("b.jar", holding("b"))
          .library("c.jar", holding("c"));
  @TempDir Path folder;
  @AutoClose private NativeClassLoader loader;

  private static Jar holding(String text) {
    return new Jar().add("p/r.txt", text).withDirectories();
  }

  private void open(Form form) throws IOException {
    Path path = folder.resolve("my app#1.jar");
    open(
        switch (form) {
          case STORED -> application.stored().writeTo(path);
          case DEFLATED -> application.deflated().writeTo(path);
          case EXPLODED -> application.stored().writeDirectory(path);
          case BEHIND_A_SCRIPT ->
              application
                  .stored()
                  .layout(zip -> zip.prefix = "#!/bin/sh\n".getBytes())
                  .writeTo(path);
        });
  }

  private void open(Jar fatJar) throws IOException {
    open(fatJar.writeTo(folder.resolve("app.jar")));
  }

  private void open(Path path) throws IOException {
    loader = NativeClassLoader.builder().addApplication(path).isolated().build();
  }

  private void assertRefused(Jar fatJar, String... parts) {
    String message = assertThrows(IOException.class, () -> open(fatJar)).getMessage();
    assertTrue(Stream.of(parts).allMatch(message::contains), message);
  }

  @ParameterizedTest
  @EnumSource
  void classesFolderComesFirstThenTheIndexsOrder(Form form) throws IOException {
    application.index("c.jar", "a.jar", "b.jar");
    open(form);

    assertEquals(List.of("classes", "c", "a", "b"), texts(loader, "p/r.txt"));
  }

  @Test
  void jarsThatTheIndexLeavesOutComeLast() throws IOException {
    open(application.index("c.jar", "removed.jar", "b.jar").stored());

    assertEquals(List.of("classes", "c", "b", "a"), texts(loader, "p/r.txt"));
  }

  @Test
  void indexMayHaveWindowsLineEndings() throws IOException {
    String index = "- \"BOOT-INF/lib/b.jar\"\r\n\r\n- \"BOOT-INF/lib/a.jar\"\r\n";
    open(application.stored().add("BOOT-INF/classpath.idx", index));

    assertEquals(List.of("classes", "b", "a", "c"), texts(loader, "p/r.txt"));
  }

  @Test
  void withoutAnIndexOrAManifestJarsKeepTheArchivesOrder() throws IOException {
    open(
        new Jar()
            .add("BOOT-INF/lib/z.jar", holding("z").toBytes())
            .add("BOOT-INF/lib/a.jar", holding("a").toBytes())
            .addAll("BOOT-INF/classes/", holding("classes")));

    assertEquals(List.of("classes", "z", "a"), texts(loader, "p/r.txt"));
  }

  @Test
  void executableWarIsReadWithItsProvidedJars() throws IOException {
    open(
        new Jar()
            .manifest(
                "Start-Class: app.Main",
                "Spring-Boot-Classes: WEB-INF/classes/",
                "Spring-Boot-Lib: WEB-INF/lib/")
            .addAll("WEB-INF/classes/", holding("classes"))
            .add("WEB-INF/lib/a.jar", holding("a").toBytes())
            .add("WEB-INF/lib-provided/tomcat.jar", holding("provided").toBytes()));

    assertEquals(List.of("classes", "a", "provided"), texts(loader, "p/r.txt"));
  }

  @Test
  void packagesOfTheClassesFolderTakeTheOuterManifest() throws Exception {
    application.classes(new Jar().addClass("app.Main", ""));
    open(application.stored().manifest("Start-Class: app.Main", "Implementation-Version: 7"));

    assertEquals("7", loader.loadClass("app.Main").getPackage().getImplementationVersion());
  }

  @ParameterizedTest
  @EnumSource
  void nestedJarMayBeMultiReleaseOrSigned(Form form) throws Exception {
    Jar versioned =
        new Jar()
            .manifest("Multi-Release: true")
            .addClass("v.A", "base")
            .addVersion(11, new Jar().addClass("v.A", "11"));
    application.library("versioned.jar", versioned);
    application.library("signed.jar", Signer.FIRST.sign(new Jar().addClass("s.A", "")));
    open(form);

    assertEquals("11", tagOf(loader.loadClass("v.A")));
    assertNotNull(loader.loadClass("s.A").getSigners());
  }

  @ParameterizedTest
  @EnumSource
  void urlOpensAfterBeingRebuiltFromItsText(Form form) throws IOException {
    application.classes(new Jar().add("q/a b%.txt", "classes"));
    application.library("odd name+1.jar", new Jar().add("q/a b%.txt", "nested"));
    open(form);
    List<URL> urls = loader.resources("q/a b%.txt").toList();

    assertEquals("classes", readRebuilt(urls.get(0)));
    assertEquals("nested", readRebuilt(urls.get(1)));
  }

  private static String readRebuilt(URL url) throws IOException {
    var connection = URI.create(url.toString()).toURL().openConnection();
    connection.setUseCaches(false);
    return text(connection.getInputStream());
  }

  @Test
  void relativeUrlStaysInsideItsNestedJar() throws IOException {
    application.library("d.jar", new Jar().add("q/first.txt", "").add("q/second.txt", "second"));
    open(Form.STORED);

    assertEquals(
        "second", text(new URL(loader.getResource("q/first.txt"), "second.txt").openStream()));
  }

  @Test
  void scannerCanListANestedJarThroughADirectorysUrl() throws IOException {
    application.library("d.jar", new Jar().add("q/one", "").add("q/two", "").withDirectories());
    open(Form.STORED);
    var connection = (JarURLConnection) loader.getResource("q/").openConnection();
    connection.setUseCaches(false);

    try (JarFile jar = connection.getJarFile()) {
      assertEquals("q/", connection.getEntryName());
      assertEquals(List.of("q/", "q/one", "q/two"), jar.stream().map(JarEntry::getName).toList());
    }
  }

  @Test
  void jarsNestOneLevel() throws IOException {
    open(new BootJar().library("inner.jar", application.stored()).stored());

    assertNotNull(loader.getResource("BOOT-INF/lib/a.jar"));
    assertNull(loader.getResource("p/r.txt"));
  }

  @Test
  void refusesANestedFileThatIsNoJar() {
    assertRefused(application.stored().add("BOOT-INF/lib/b.jar", "no zip"), "app.jar", "b.jar");
  }

  @Test
  void refusesADeflatedJarPastTheMemoryLimit() {
    Jar huge = application.deflated().alter("BOOT-INF/lib/b.jar", entry -> entry.size = 3L << 29);

    assertRefused(
        huge, "app.jar", "deflated nested jars", "limit", "the largest is BOOT-INF/lib/b.jar");
  }

  @Test
  void onlyASignedJarTouchesTheDiskAndNothingStaysThere() throws IOException {
    application.library("plain.jar", new Jar().addClass("p.A", ""));
    application.library("signed.jar", Signer.FIRST.sign(new Jar().addClass("s.A", "")));
    Path fatJar = application.deflated().writeTo(folder.resolve("app.jar"));
    Path temporary = folder.resolve("tmp");

    Outcome outcome =
        Jvm.current()
            .options("-Djava.io.tmpdir=" + temporary, "-Dferroloader.tmpdir=" + folder)
            .runMain(TemporaryFiles.class, fatJar, temporary);

    assertEquals(List.of("plain", "signed"), outcome.assertSuccess().lines());
    try (Stream<Path> left = Files.walk(folder)) {
      assertEquals(List.of(folder, fatJar, temporary), left.sorted().toList());
    }
  }

  /** Reads a plain nested jar before the temporary folder exists, and a signed one after. */
  static final class TemporaryFiles {
    public static void main(String[] args) throws Exception {
      ClassLoader loader = NativeClassLoader.builder().addApplication(Path.of(args[0])).build();
      loader.loadClass("p.A");
      texts(loader, "p/r.txt");
      System.out.println("plain");
      Files.createDirectory(Path.of(args[1]));
      System.out.println(loader.loadClass("s.A").getSigners() == null ? "unsigned" : "signed");
    }
  }
}
