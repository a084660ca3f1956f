package ferroloader.unloading;

import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.texts;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddPluginTest {
  private static final List<String> ORDER = List.of("classes", "own", "a", "b");

  @TempDir Path folder;

  private static Jar layout() {
    return new Jar()
        .add("lib/b.jar", marker("b").toBytes())
        .add("lib/a.jar", marker("a").toBytes())
        .add("own.jar", marker("own").toBytes())
        .addAll("classes/", marker("classes"))
        .add("README.txt", "Not on the class path");
  }

  @Test
  void jarIsSearchedAsItIsWhateverFoldersItHas() throws Exception {
    Jar jar = marker("jar").addAll("", layout());
    assertServes(List.of("jar"), jar.writeTo(folder.resolve("plugin.jar")));
  }

  @Test
  void zipOfClassesIsAJarEvenWithAPackageCalledClasses() throws Exception {
    Jar zip = marker("zip").addClass("p.classes.B", "b");
    assertServes(List.of("zip"), zip.writeTo(folder.resolve("plugin.zip")));
  }

  @Test
  void folderOfJarsIsSearchedByName() throws Exception {
    marker("b").writeTo(folder.resolve("b.jar"));
    marker("a").writeTo(folder.resolve("a.jar"));
    assertServes(List.of("a", "b"), folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "./", "my plugin-1.0 é/", "classes-tool/"})
  void classesComeBeforeOwnJarsAndLibrariesInAFolderOrAZip(String top) throws Exception {
    Jar plugin = new Jar().addAll(top, layout());
    assertServes(ORDER, plugin.writeDirectory(folder.resolve("plugin")));
    assertServes(ORDER, plugin.writeTo(folder.resolve("bare.zip")));
    assertServes(ORDER, plugin.withDirectories().writeTo(folder.resolve("full.zip")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"classes/", "top/classes/"})
  void classesAloneAreEnough(String prefix) throws Exception {
    Jar zip = new Jar().addAll(prefix, marker("classes"));
    assertServes(List.of("classes"), zip.writeTo(folder.resolve("plugin.zip")));
  }

  @Test
  void whatMacosAddsIsPassedOver() throws Exception {
    Jar zip =
        new Jar()
            .addAll("plugin/", layout())
            .add(".DS_Store", "view")
            .add("plugin/lib/._a.jar", "attributes")
            .add("__MACOSX/plugin/._own.jar", "attributes")
            .add("__MACOSX/plugin/lib/._a.jar", "attributes");
    assertServes(ORDER, zip.withDirectories().writeTo(folder.resolve("plugin.zip")));
  }

  @Test
  void backslashesOfWindowsToolsAreSeparators() throws Exception {
    Jar zip = new Jar();
    new Jar()
        .addAll("plugin/", layout())
        .withDirectories()
        .entries()
        .forEach((name, content) -> zip.add(name.replace('/', '\\'), content));
    assertServes(ORDER, zip.writeTo(folder.resolve("plugin.ZIP")));
  }

  @Test
  void zipMayBeReplacedWhileItsLoaderLives() throws Exception {
    Path zip = new Jar().add("a.jar", marker("old").toBytes()).writeTo(folder.resolve("p.zip"));
    try (NativeClassLoader old = open(zip)) {
      new Jar().add("a.jar", marker("new").toBytes()).replace(zip);
      assertServes(List.of("new"), zip);
      assertEquals(List.of("old"), texts(old, "r.txt"));
    }
  }

  @Test
  void whatIsNoPluginIsRefusedByName() throws IOException {
    Jar two = new Jar().addAll("one/", layout()).addAll("two/", layout());
    for (Path path :
        List.of(
            folder.resolve("missing"),
            Files.createDirectory(folder.resolve("empty")),
            Files.writeString(folder.resolve("text.zip"), "no zip"),
            two.writeDirectory(folder.resolve("several")),
            two.writeTo(folder.resolve("several.zip")))) {
      String message = assertThrows(IOException.class, () -> open(path)).getMessage();
      assertTrue(message.contains(path.getFileName().toString()), message);
    }
  }

  @Test
  void closedLoaderLeavesNothingBehind() throws IOException {
    assertEquals("opened", inFreshJvm(layout()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../../../out.txt", "lib/../../out.txt", "..\\..\\..\\out.txt", "C:/out.txt", "/"})
  void entryThatEscapesIsRefusedWithNothingLeftBehind(String name) throws IOException {
    String entry = name.equals("/") ? folder.resolve("out.txt").toString() : name;
    String message = inFreshJvm(layout().add(entry, "outside"));
    assertTrue(message.matches(".*plugin.zip.*out.txt.*escapes.*"), message);
    assertFalse(Files.exists(folder.resolve("out.txt")));
  }

  @Test
  void zipPastTheSizeLimitIsRefusedWithNothingLeftBehind() throws IOException {
    Jar zip = layout().alterAll(entry -> entry.size = 1L << 30);
    String message = inFreshJvm(zip);
    assertTrue(message.matches(".*plugin.zip.*past the limit of 4294967296"), message);
  }

  @Test
  void entryLongerThanItClaimsIsRefusedWithNothingLeftBehind() throws IOException {
    Jar zip = layout().add("big.bin", new byte[4 << 20]).alter("big.bin", entry -> entry.size = 10);
    String message = inFreshJvm(zip);
    assertTrue(message.matches(".*plugin.zip.*big.bin.*"), message);
  }

  @Test
  void damagedLibraryIsNamedWithItsZipAndNothingIsLeftBehind() throws IOException {
    String message = inFreshJvm(layout().add("lib/c.jar", "no jar"));
    assertTrue(message.matches(".*plugin.zip.*lib/c.jar.*"), message);
  }

  /** Returns the refusal, once the JVM has seen its temporary folder empty. */
  private String inFreshJvm(Jar zip) throws IOException {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    List<String> lines =
        Jvm.current()
            .options("-Djava.io.tmpdir=" + temporary)
            .runMain(Opener.class, zip.writeTo(folder.resolve("plugin.zip")), temporary)
            .assertSuccess()
            .lines();
    assertEquals("[]", lines.get(1));
    return lines.get(0);
  }

  static final class Opener {
    public static void main(String[] args) throws IOException {
      try {
        open(Path.of(args[0])).close();
        System.out.println("opened");
      } catch (IOException e) {
        System.out.println(e.getMessage());
      }
      try (Stream<Path> left = Files.list(Path.of(args[1]))) {
        System.out.println(left.filter(path -> path.toString().contains("-files-")).toList());
      }
    }
  }

  private static NativeClassLoader open(Path plugin) throws IOException {
    return NativeClassLoader.builder().addPlugin(plugin).build();
  }

  private static void assertServes(List<String> tags, Path plugin) throws Exception {
    try (NativeClassLoader loader = open(plugin)) {
      assertEquals(tags, texts(loader, "r.txt"));
      assertEquals(tags.size(), loader.getURLs().length);
      assertSame(loader, loader.loadClass("p.A").getClassLoader());
    }
  }
}
