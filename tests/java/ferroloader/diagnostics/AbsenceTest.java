package ferroloader.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.Explanation;
import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The reasons that {@code explain} gives for a class {@code p.A} that does not load. */
class AbsenceTest {
  private static final int NEXT_RELEASE = Runtime.version().feature() + 1;

  @TempDir Path folder;

  @Test
  void aDamagedJarIsNamed() throws IOException {
    Path jar = Files.writeString(folder.resolve("x.jar"), "<html>Not Found</html>");
    assertAbsent(over(jar), "skipped .*x.jar: not a zip archive.*");
  }

  @Test
  void aMissingJarIsNamed() throws IOException {
    assertAbsent(over(folder.resolve("gone.jar")), "skipped .*gone.jar: .*");
  }

  @Test
  void aDirectoryWhoseUrlLacksTheSlashIsNamed() throws IOException {
    URL url = folder.resolve("classes").toUri().toURL();
    withClass("p.A").writeDirectory(folder.resolve("classes"));
    assertAbsent(new NativeClassLoader(new URL[] {url}), "skipped .*classes: .*");
  }

  @Test
  void isolationNamesTheJarOfTheParent() throws IOException {
    try (NativeClassLoader host = over(withClass("p.A"))) {
      NativeClassLoader plugin = NativeClassLoader.builder().parent(host).isolated().build();
      assertAbsent(plugin, "hidden by isolation: the parent has it in .*x.jar; share .*");
    }
  }

  @Test
  void aCopyOnlyForNewerJavasIsNamed() throws IOException {
    Jar jar = new Jar().manifest("Multi-Release: true").addVersion(NEXT_RELEASE, withClass("p.A"));
    assertAbsent(over(jar), ".*x.jar has it only for Java " + NEXT_RELEASE + " and later");
  }

  @Test
  void aLostMultiReleaseHeaderIsNamed() throws IOException {
    Jar jar = new Jar().addVersion(11, withClass("p.A"));
    assertAbsent(over(jar), ".*x.jar has it as .*/11/p/A.class, but is not a multi-release jar");
  }

  @Test
  void theSameSimpleNameInAnotherPackageIsNamed() throws IOException {
    assertAbsent(
        over(withClass("shaded.p.A")), ".*x.jar has shaded.p.A, with the same simple name");
  }

  @Test
  void nothingIsMadeUpWhereNothingIsKnown() throws IOException {
    assertAbsent(over(withClass("p.B")));
  }

  @Test
  void aClosedLoaderSaysSo() throws IOException {
    NativeClassLoader loader = over(withClass("p.A"));
    loader.close();
    assertAbsent(loader, ".*closed.*");
  }

  @Test
  void aClassCompiledForNewerJavasIsFoundWithThatNote() throws IOException {
    byte[] bytes = ClassFiles.of("p.A", "");
    bytes[7] = (byte) (NEXT_RELEASE + 44); // The major version.
    try (NativeClassLoader loader = over(new Jar().add("p/A.class", bytes))) {
      assertEquals(
          List.of("it is compiled for Java " + NEXT_RELEASE + " and later"),
          loader.explain("p.A").notes());
      assertThrows(UnsupportedClassVersionError.class, () -> loader.loadClass("p.A"));
    }
  }

  @Test
  void aDamagedEntryIsFoundWithThatNote() throws IOException {
    try (NativeClassLoader loader = over(withClass("p.A").alterAll(entry -> entry.size++))) {
      assertLinesMatch(
          List.of("it cannot be read: .*x.jar!/p/A.class: .*"), loader.explain("p.A").notes());
    }
  }

  private static void assertAbsent(NativeClassLoader loader, String... notes) throws IOException {
    try (loader) {
      Explanation explanation = loader.explain("p.A");
      assertEquals(Optional.empty(), explanation.supplier());
      assertLinesMatch(List.of(notes), explanation.notes());
      assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.A"));
    }
  }

  private static Jar withClass(String name) {
    return new Jar().addClass(name, "");
  }

  private NativeClassLoader over(Jar jar) throws IOException {
    return over(jar.writeTo(folder.resolve("x.jar")));
  }

  private static NativeClassLoader over(Path path) throws IOException {
    return new NativeClassLoader(new URL[] {path.toUri().toURL()});
  }
}
