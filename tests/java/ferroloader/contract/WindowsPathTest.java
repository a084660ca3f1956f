package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static ferroloader.contract.Fixtures.provider;

import ferroloader.support.Jar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths that mean something special on Windows. Elsewhere the JDK's answer is simply another. */
class WindowsPathTest extends Contract {
  @Test
  void directoryWithAPathOfOver260CharactersServesItsPackages() throws Exception {
    String deep = ("folder".repeat(10) + "/").repeat(5);

    compare(p -> p.write(deep, library()).open(deep).readLibrary().resource("p/../r.txt"));
  }

  @Test
  void backslashInAManifestsClassPathIsReadAsTheJdkReadsIt() throws Exception {
    compare(
        p ->
            p.write("main.jar", new Jar().manifest("Class-Path: lib\\x.jar lib\\..\\classes\\"))
                .write("lib/x.jar", provider("x"))
                .write("classes/", provider("classes"))
                .open("main.jar")
                .load("x.Only", "classes.Only")
                .resource("r.txt"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p\\r.txt",
        "p\\..\\r.txt",
        "..\\outside.txt",
        "p\\..\\..\\outside.txt",
        "?/..",
        "*/../r.txt",
        "p/.. ",
        "p/.../r.txt",
        "R.TXT",
        "r.txt."
      })
  void nameInADirectoryIsResolvedAsTheJdkResolvesIt(String name) throws Exception {
    compare(
        p ->
            p.write("classes/", library())
                .file("outside.txt", "outside")
                .open("classes/")
                .resource(name));
  }
}
