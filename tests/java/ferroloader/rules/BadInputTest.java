package ferroloader.rules;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.ClassPath;
import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"p.Gone", "", ".", "p", "p.A.class", "p.A\0", "p.\ud800", "p.😀"})
  void missingClassIsAClassNotFoundExceptionWithItsName(String name) throws Exception {
    Path jar = marker("a").writeTo(directory.resolve("a.jar"));
    for (ClassNotFoundException miss : failures(name, jar, marker("a").writeDirectory(directory))) {
      assertEquals(name, miss.getMessage());
      assertNull(miss.getCause());
    }
  }

  @Test
  void unreadableEntryHasACauseThatNamesJarEntryAndReason() throws Exception {
    Path jar =
        marker("a").alter("p/A.class", entry -> entry.crc ^= 1).writeTo(directory.resolve("a.jar"));
    for (ClassNotFoundException failure : failures("p.A", jar)) {
      assertEquals("p.A", failure.getMessage());
      assertMentions(failure.getCause(), jar.toString(), "p/A.class", "checksum");
    }
  }

  @Test
  void unreadableFileHasACauseThatNamesIt() throws Exception {
    Path notAFile = Files.createDirectories(directory.resolve("p/A.class"));
    for (ClassNotFoundException failure : failures("p.A", directory)) {
      assertMentions(failure.getCause(), notAFile.toString());
    }
  }

  @Test
  void noClassNameReachesOutsideADirectory() throws Exception {
    new Jar().addClass("Outside", "outside").writeDirectory(directory);
    Path classes = marker("a").writeDirectory(directory.resolve("classes"));
    String absolute = directory.resolve("Outside").toString();
    for (String name :
        List.of(
            "../Outside", "...Outside", "p/../../Outside", absolute, absolute.replace('/', '.'))) {
      failures(name, classes).forEach(miss -> assertEquals(name, miss.getMessage()));
    }
  }

  @Test
  void classPathRefusesAMissingOrCorruptPathByName() throws Exception {
    Path corrupt = Files.writeString(directory.resolve("corrupt.jar"), "not a zip");
    for (Path path : List.of(directory.resolve("missing.jar"), corrupt)) {
      assertMentions(assertThrows(IOException.class, () -> ClassPath.open(path)), path.toString());
    }
  }

  @Test
  void nullIsANullPointerException() throws Exception {
    assertThrows(NullPointerException.class, () -> ClassPath.open((Path) null));
    try (var classPath = ClassPath.open(directory)) {
      assertThrows(NullPointerException.class, () -> classPath.readClass(null));
    }
  }

  @Test
  void jarWithAnyOneByteChangedGivesTheRightClassOrNone() throws Exception {
    byte[] intact = marker("a").manifest("Implementation-Title: t").toBytes();
    Path jar = directory.resolve("a.jar");
    int loaded = 0;
    for (int position = 0; position < intact.length; position++) {
      byte[] changed = intact.clone();
      changed[position] ^= (byte) 0xff;
      try (var loader = new NativeClassLoader(urls(Files.write(jar, changed)), null)) {
        assertEquals("a", tagOf(loader.loadClass("p.A")), "byte " + position);
        loaded++;
      } catch (ClassNotFoundException expected) {
        // The byte mattered.
      }
    }
    assertTrue(loaded > 0 && loaded < intact.length, loaded + " of " + intact.length + " loaded");
  }

  /** How a loader and a {@code ClassPath} fail to find a class. */
  private static List<ClassNotFoundException> failures(String name, Path... paths)
      throws IOException {
    try (var loader = new NativeClassLoader(urls(paths));
        var classPath = ClassPath.open(paths)) {
      return List.of(
          assertThrows(ClassNotFoundException.class, () -> loader.loadClass(name)),
          assertThrows(ClassNotFoundException.class, () -> classPath.readClass(name)));
    }
  }
}
