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
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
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
  private NativeClassLoader loader;

  @AfterEach
  void close() throws IOException {
    if (loader != null) {
      loader.close();
    }
  }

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

  @ParameterizedTest
  @EnumSource(names = {"STORED", "DEFLATED"})
  void nioReadsTheClassesFolderAndANestedJar(Form form) throws Exception {
    open(form);
    List<String> read = new ArrayList<>();
    for (URL url : loader.resources("p/r.txt").toList()) {
      try (FileSystem jar = FileSystems.newFileSystem(url.toURI(), Map.of())) {
        read.add(Files.readString(jar.provider().getPath(url.toURI())));
      }
    }

    assertEquals(List.of("classes", "a", "b", "c"), read);
  }

  @Test
  void noClassPathHeaderIsFollowed() throws IOException {
    holding("beside").writeTo(folder.resolve("beside.jar"));
    URI elsewhere = holding("elsewhere").writeTo(folder.resolve("elsewhere.jar")).toUri();
    application.library("a.jar", holding("a").manifest("Class-Path: c.jar " + elsewhere));
    open(application.stored().manifest("Start-Class: app.Main", "Class-Path: beside.jar"));

    assertEquals(List.of("classes", "a", "b", "c"), texts(loader, "p/r.txt"));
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
  void refusesAnApplicationPastTheSizeLimit() {
    Jar huge =
        application
            .deflated()
            .layout(zip -> zip.zip64Fields = true)
            .alter("BOOT-INF/lib/b.jar", entry -> entry.size = 1L << 40);

    assertRefused(huge, "app.jar", "limit");
  }

  @Test
  void refusesALibraryWhoseNameLeavesTheFolder() {
    assertRefused(
        application.stored().add("BOOT-INF/lib/../../../x.jar", holding("x").toBytes()),
        "app.jar",
        "../x.jar",
        "escapes");
  }

  @Test
  void unpackedFilesGoWithTheLoaderOrTheJvm() throws IOException {
    Path fatJar = application.deflated().writeTo(folder.resolve("app.jar"));
    Path temporary = Files.createDirectory(folder.resolve("tmp"));

    Outcome outcome =
        Jvm.current().options("-Djava.io.tmpdir=" + temporary).runMain(Unpacking.class, fatJar);

    assertEquals(
        List.of("open: true", "closed: false", "collected: false", "left open: true"),
        outcome.assertSuccess().lines());
    try (Stream<Path> left = Files.list(temporary)) {
      assertEquals(List.of(), left.toList());
    }
  }

  /** Says whether the last library's file exists, for a loader in each state. */
  static final class Unpacking {
    private static NativeClassLoader loader;

    public static void main(String[] args) throws Exception {
      Path library = open(args[0]);
      System.out.println("open: " + Files.exists(library));
      loader.close();
      System.out.println("closed: " + Files.exists(library));

      library = open(args[0]);
      loader = null;
      for (int attempt = 0; attempt < 600 && Files.exists(library); attempt++) {
        System.gc();
        Thread.sleep(50);
      }
      System.out.println("collected: " + Files.exists(library));
      System.out.println("left open: " + Files.exists(open(args[0])));
    }

    private static Path open(String fatJar) throws Exception {
      loader = NativeClassLoader.builder().addApplication(Path.of(fatJar)).build();
      URL[] urls = loader.getURLs();
      return Path.of(urls[urls.length - 1].toURI());
    }
  }
}
