package ferroloader.plugins;

import static ferroloader.support.Resources.texts;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Resources;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuilderTest {
  private final LoaderBuilder builder = NativeClassLoader.builder();
  @TempDir Path folder;

  private Path jar(String name) throws IOException {
    return new Jar().add("r.txt", name).writeTo(folder.resolve(name));
  }

  private Path directory(String name) throws IOException {
    return new Jar().add("r.txt", name).writeDirectory(folder.resolve(name));
  }

  private static void assertSearches(LoaderBuilder builder, String... order) throws IOException {
    try (NativeClassLoader loader = builder.build()) {
      assertEquals(List.of(order), texts(loader, "r.txt"));
    }
  }

  private static void assertRefuses(Path culprit, LoaderBuilder builder) {
    String message = assertThrows(IOException.class, builder::build).getMessage();
    assertTrue(message.contains(culprit.toString()), message);
  }

  @Test
  void searchesInTheOrderOfTheCalls() throws IOException {
    jar("lib/c.jar");
    builder
        .add(jar("a.jar"), directory("b"))
        .addJarsIn(folder.resolve("lib"))
        .add(jar("d.jar").toUri().toURL())
        .addApplication(jar("e.jar"));

    assertSearches(builder, "a.jar", "b", "lib/c.jar", "d.jar", "e.jar");
  }

  @Test
  void wildcardTakesTheJarsOfOneFolderByName() throws IOException {
    for (String name : List.of("b.jar", "c.JAR", "a.jar", "d.zip", "sub/e.jar")) {
      jar("lib/" + name);
    }

    assertSearches(builder.add(folder.resolve("lib/*")), "lib/a.jar", "lib/b.jar", "lib/c.JAR");
  }

  @Test
  void wildcardOfAnEmptyFolderAddsNothing() throws IOException {
    assertSearches(builder.add(folder.resolve("*")));
  }

  @Test
  void kindComesFromTheFileSystem() throws IOException {
    URL withoutSlash =
        URI.create("file:" + directory("classes").toUri().getRawPath().replaceAll("/$", ""))
            .toURL();
    builder.add(directory("folder.jar"), jar("archive")).add(withoutSlash);

    assertSearches(builder, "folder.jar", "archive", "classes");
  }

  @Test
  void oddCharactersInAPathStayText() throws IOException {
    assertSearches(builder.add(jar("a b#c%20?.jar"), directory("x+y%")), "a b#c%20?.jar", "x+y%");
  }

  @Test
  void classPathInJavasSyntaxToleratesWhatIsMissing() throws IOException {
    jar("lib/a.jar");
    directory("b");
    String classPath =
        "%1$s/gone.jar:%1$s/gone/*:%1$s/lib/*:%1$s/b".replace(":", File.pathSeparator);

    assertSearches(builder.addClassPath(classPath.formatted(folder)), "lib/a.jar", "b");
  }

  @Test
  void refusesWhatIsMissing() throws IOException {
    Path missing = folder.resolve("missing");

    assertRefuses(missing, builder.add(jar("a.jar"), missing));
    assertRefuses(missing, NativeClassLoader.builder().add(missing.resolve("*")));
    assertRefuses(missing, NativeClassLoader.builder().addJarsIn(missing));
    assertRefuses(missing, NativeClassLoader.builder().addApplication(missing));
    assertRefuses(missing, NativeClassLoader.builder().add(missing.toUri().toURL()));
  }

  @Test
  void refusesAFileThatIsNoJar() throws IOException {
    Path page = Files.writeString(folder.resolve("download.jar"), "<html>Not found</html>");

    assertRefuses(page, builder.add(jar("a.jar"), page));
    assertRefuses(page, NativeClassLoader.builder().addJarsIn(folder));
    assertRefuses(page, NativeClassLoader.builder().addApplication(page));
  }

  @Test
  void refusesAFileWhereAFolderOfJarsIsWanted() throws IOException {
    Path jar = jar("a.jar");

    assertRefuses(jar, builder.addJarsIn(jar));
  }

  @Test
  void toleratesAMissingClassPathHeaderEntry() throws IOException {
    Jar jar = new Jar().manifest("Class-Path: optional.jar").add("r.txt", "found");

    assertSearches(builder.add(jar.writeTo(folder.resolve("a.jar"))), "found");
  }

  @Test
  void isUnnamedAndUnderTheSystemLoaderByDefault() throws IOException {
    Path[] paths = {jar("a.jar"), directory("b")};
    try (NativeClassLoader loader = builder.add(paths).build()) {
      assertNull(loader.getName());
      assertSame(ClassLoader.getSystemClassLoader(), loader.getParent());
      assertArrayEquals(Resources.urls(paths), loader.getURLs());
    }
  }

  @Test
  void takesANameAndAParent() throws IOException {
    try (NativeClassLoader loader = builder.name("plugin").parent(null).build()) {
      assertEquals("plugin", loader.getName());
      assertNull(loader.getParent());
    }
  }

  @Test
  void laterCallsLeaveABuiltLoaderAlone() throws IOException {
    try (NativeClassLoader first = builder.add(jar("a.jar")).build()) {
      assertSearches(builder.add(jar("b.jar")), "a.jar", "b.jar");
      assertEquals(List.of("a.jar"), texts(first, "r.txt"));
    }
  }
}
