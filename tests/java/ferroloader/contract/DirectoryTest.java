package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static ferroloader.support.Jar.marker;

import ferroloader.support.Jar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class DirectoryTest extends Contract {
  @Test
  void servesClassesAndResources() throws Exception {
    compare(p -> p.write("classes/", library()).open("classes/").readLibrary().usedNativePath());
  }

  @Test
  void trailingSlashDecidesBetweenDirectoryAndJar() throws Exception {
    compare(
        p -> {
          p.providers("one", "two").write("classes/", marker("directory"));
          p.open("classes", "one.jar").readMarker("one");
          p.open("one.jar/", "two.jar").readMarker("two");
          p.write("exploded.jar/", marker("exploded"));
          p.open("exploded.jar", "exploded.jar/").readMarker("exploded");
        });
  }

  @Test
  void missingDirectoryIsSkipped() throws Exception {
    compare(p -> p.providers("one").open("missing/", "one.jar").readMarker("one"));
  }

  @Test
  void manifestIsIgnored() throws Exception {
    Jar content =
        Fixtures.versioned(
            "Implementation-Version: 9",
            "Sealed: true",
            "Class-Path: ../two.jar",
            "Multi-Release: true");
    compare(
        p ->
            p.providers("two").write("d/", content).open("d/").readMarker("base").load("two.Only"));
  }

  @Test
  void directoryNamedLikeAClassEndsTheSearch() throws Exception {
    Jar content = new Jar().add("p/A.class/", "");
    compare(p -> p.providers("one").write("d/", content).open("d/", "one.jar").load("p.A"));
  }

  @Test
  void fileAddedAfterAMissIsFound() throws Exception {
    compare(
        p -> {
          p.write("d/", new Jar()).open("d/").readMarker();
          p.write("d/", marker("late")).readMarker("late");
        });
  }

  @Test
  void directoryCreatedAfterAMissTakesItsPlaceInTheOrder() throws Exception {
    compare(
        p -> {
          p.providers("one").open("missing/", "one.jar").resource("r.txt");
          p.write("missing/", marker("late")).readMarker("late");
        });
  }

  @Test
  void editsAndDeletionsShowAtOnce() throws Exception {
    compare(
        p -> {
          p.file("d/r.txt", "first").open("d/").resource("r.txt");
          p.file("d/r.txt", "the second").resource("r.txt").delete("d/r.txt").resource("r.txt");
        });
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "symbolic links need a privilege")
  void linkToTheDirectoryKeepsItsSpelling() throws Exception {
    compare(
        p -> {
          p.write("classes/", library()).link("link", "classes").open("link/").readLibrary();
          p.resource("../link/r.txt", "../classes/r.txt");
        });
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "symbolic links need a privilege")
  void linksOutOfTheDirectoryAreFollowedUnlessTheNameClimbs() throws Exception {
    compare(
        p -> {
          p.write("classes/", library()).file("outside.txt", "outside").file("d/r.txt", "d");
          p.link("d/p", "../classes/p").link("d/out.txt", "../outside.txt");
          p.link("d/dangling.txt", "nowhere").link("d/loop", "loop");
          p.open("d/").readMarker("library");
          p.resource("out.txt", "dangling.txt", "loop", "p/../r.txt", "p/q/../r.txt");
        });
  }
}
