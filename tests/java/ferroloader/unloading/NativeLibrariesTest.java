package ferroloader.unloading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library is a copy of a small one of the JDK's. SQLite's is called among the applications. */
class NativeLibrariesTest {
  @TempDir Path folder;
  private Path natives;

  @BeforeEach
  void copyLibrary() throws IOException {
    natives = Files.createDirectory(folder.resolve("native"));
    Files.copy(
        Path.of(System.getProperty("sun.boot.library.path"), System.mapLibraryName("rmi")),
        natives.resolve(System.mapLibraryName("acme")));
  }

  @Test
  void twoLiveLoadersEachLoadTheLibraryFromTheSecondOfTwoFolders() throws Exception {
    LoaderBuilder builder =
        plugin("acme")
            .nativeLibraries(Files.createDirectory(folder.resolve("empty")))
            .nativeLibraries(natives);
    try (NativeClassLoader first = Plugins.run(builder.build());
        NativeClassLoader second = Plugins.run(builder.build())) {
      assertNotEquals(first, second);
      Plugins.run(first);
    }
  }

  @Test
  void copyHasTheLibrarysNeighboursAndGoesWithTheLoader() throws IOException {
    class Finder extends NativeClassLoader {
      Finder() throws IOException {
        super(builder().nativeLibraries(natives));
      }

      Path find() {
        return Path.of(findLibrary("acme"));
      }
    }
    Files.writeString(natives.resolve("dependency"), "needed");
    Path copy;
    try (Finder loader = new Finder()) {
      copy = loader.find();
      assertEquals(copy, loader.find());
      assertEquals("needed", Files.readString(copy.resolveSibling("dependency")));
    }
    assertFalse(Files.exists(copy.getParent()));
    assertTrue(Files.exists(natives.resolve(copy.getFileName())));
  }

  @Test
  void libraryThatNoFolderHasFailsAsUsual() throws IOException {
    try (NativeClassLoader loader = plugin("absent").nativeLibraries(natives).build()) {
      Throwable failure =
          assertThrows(InvocationTargetException.class, () -> Plugins.run(loader)).getCause();
      assertInstanceOf(UnsatisfiedLinkError.class, failure);
      assertTrue(failure.getMessage().startsWith("no absent in "), failure::getMessage);
    }
  }

  @Test
  void missingFolderIsRefusedByName() {
    LoaderBuilder builder = NativeClassLoader.builder().nativeLibraries(folder.resolve("gone"));
    assertTrue(assertThrows(IOException.class, builder::build).getMessage().contains("gone"));
  }

  private LoaderBuilder plugin(String library) throws IOException {
    return NativeClassLoader.builder()
        .add(Plugins.jar(folder, "System.loadLibrary(\"" + library + "\");"));
  }
}
