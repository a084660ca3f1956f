package ferroloader.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.ClassPath;
import ferroloader.Conflict;
import ferroloader.Location;
import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Resources under a prefix and conflicts, from the loader and from {@link ClassPath}. */
class ListingTest {
  @TempDir Path folder;

  @Test
  void winnersAreListedByNameWithOrWithoutDirectoryEntries() throws IOException {
    Path bare = new Jar().add("db/2.sql", "").add("other", "").writeTo(folder.resolve("bare.jar"));
    Jar content = new Jar().add("db/2.sql", "").add("db/old/é🦀.sql", "");
    Path full = content.withDirectories().writeTo(folder.resolve("full.jar"));
    Path classes = new Jar().add("db/1.sql", "").writeDirectory(folder.resolve("classes"));
    List<Location> expected =
        List.of(at(classes, "db/1.sql"), at(bare, "db/2.sql"), at(full, "db/old/é🦀.sql"));
    try (NativeClassLoader loader = NativeClassLoader.builder().add(bare, full, classes).build();
        ClassPath classPath = ClassPath.open(bare, full, classes)) {
      assertEquals(expected, loader.listResources("db/"));
      assertEquals(expected, classPath.listResources("db/"));
      assertEquals(List.of(), loader.listResources("java/"));
    }
  }

  @Test
  void aConflictHasTheWinnerAndTheCopiesThatDiffer() throws IOException {
    Jar common = new Jar().addClass("p.Same", "").addClass("p.A$B", "old");
    Path first = common.add("module-info.class", "1").writeTo(folder.resolve("first.jar"));
    Path twin = common.add("module-info.class", "2").writeTo(folder.resolve("twin.jar"));
    Path newer = common.addClass("p.A$B", "new").writeDirectory(folder.resolve("newer"));
    List<Conflict> expected =
        List.of(new Conflict("p.A$B", at(first, "p/A$B.class"), List.of(at(newer, "p/A$B.class"))));
    try (NativeClassLoader loader = NativeClassLoader.builder().add(first, twin, newer).build();
        ClassPath classPath = ClassPath.open(first, twin, newer)) {
      assertEquals(expected, loader.conflicts());
      assertEquals(expected, classPath.conflicts());
    }
  }

  @Test
  void aClosedLoaderRefusesInsteadOfReportingNothing() throws IOException {
    NativeClassLoader loader = NativeClassLoader.builder().add(folder).build();
    loader.close();
    assertThrows(IOException.class, () -> loader.listResources(""));
    assertThrows(IOException.class, loader::conflicts);
  }

  private static Location at(Path element, String name) {
    return new Location(name, element.toString(), name);
  }
}
