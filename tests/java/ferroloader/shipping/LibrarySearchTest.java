package ferroloader.shipping;

import static ferroloader.shipping.Example.assertFailsSaying;
import static ferroloader.shipping.Example.assertRan;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which library is taken: the explicit one, then an installed one, then the jar's. */
class LibrarySearchTest {
  private static final String OTHER_VERSION = Product.VERSION.replaceAll("\\d", "9");

  @TempDir Path folder;

  @Test
  void aJarWithoutTheLibraryFindsItOnTheLibraryPath() throws IOException {
    Product.installLibrary(folder);

    assertRan(run(Product.jarWithoutLibrary(), libraryPath()));
  }

  @Test
  void anExplicitLibraryMayHaveAnyNameAndARelativePath() throws IOException {
    Files.move(Product.installLibrary(folder), folder.resolve("renamed.bin"));

    assertRan(run(Product.jarWithoutLibrary(), "-Dferroloader.library=renamed.bin"));
  }

  @Test
  void aMissingExplicitLibraryIsNotReplacedByTheJars() throws IOException {
    Outcome outcome = run(Product.jar(), "-Dferroloader.library=absent.so");

    assertFailsSaying(outcome, "-Dferroloader.library=absent.so", "or unset it");
  }

  @Test
  void anUnloadableFileOnTheLibraryPathIsPassedOver() throws IOException {
    Files.writeString(folder.resolve(Product.LIBRARY_FILE), "not a library");

    assertRan(run(Product.jar(), libraryPath(), "-XX:-PrintWarnings"));
  }

  @Test
  void aLibraryOfAnotherVersionIsRefusedWithBothVersions() throws IOException {
    Product.installLibrary(folder);

    assertFailsSaying(
        run(jarOfOtherVersion().remove(Product.libraryEntry()), libraryPath()),
        "java.library.path: ",
        "the library's version is " + Product.VERSION + ", the jar's is " + OTHER_VERSION);
  }

  @Test
  void someoneElsesLibraryOfTheSameNameIsPassedOver() throws IOException {
    Path jdkLibraries = Path.of(System.getProperty("sun.boot.library.path"));
    Files.copy(
        jdkLibraries.resolve(System.mapLibraryName("rmi")), folder.resolve(Product.LIBRARY_FILE));

    assertRan(run(Product.jar(), libraryPath()));
    assertFailsSaying(
        run(Product.jarWithoutLibrary(), libraryPath()), "the library's version is unknown");
  }

  @Test
  void aBundledLibraryOfAnotherVersionIsRefused() throws IOException {
    assertFailsSaying(run(jarOfOtherVersion()), "Keep one version of Ferroloader");
  }

  @Test
  void anUnsupportedPlatformIsNamedWithEachPlaceTried() throws IOException {
    assertFailsSaying(
        run(Product.jar(), "-Dos.arch=vax"),
        "no ferroloader in java.library.path",
        "-vax/" + Product.LIBRARY_FILE,
        "not in the jar",
        "set -Dferroloader.library");
  }

  private String libraryPath() {
    return "-Djava.library.path=" + folder;
  }

  private Outcome run(Jar product, String... options) throws IOException {
    Path jar = product.writeTo(folder.resolve("product.jar"));
    return Example.run(Jvm.current().directory(folder).options(options), jar);
  }

  private static Jar jarOfOtherVersion() throws IOException {
    String name = "ferroloader/bridge/NativeLibrary.class";
    Jar jar = Product.jar();
    String classFile = new String(jar.entries().get(name), ISO_8859_1);
    return jar.add(name, classFile.replace(Product.VERSION, OTHER_VERSION).getBytes(ISO_8859_1));
  }
}
