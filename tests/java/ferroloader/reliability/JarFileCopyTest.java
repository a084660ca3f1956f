package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import ferroloader.NativeClassLoader;
import ferroloader.support.BootJar;
import ferroloader.support.Signer;
import java.io.IOException;
import java.net.JarURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A {@code JarFile} needs a path, which a replaced or nested jar gets from one private copy. */
class JarFileCopyTest {
  @TempDir Path directory;

  @Test
  void replacedJarIsCopiedAtMostOnce() throws Exception {
    Path jar = marker("old").writeTo(directory.resolve("a.jar"));
    try (var loader = loaderOn(jar)) {
      assertServes(loader, "old");
      marker("new").replace(jar);
      assertOneFileBehindEveryConnection(loader);
    }
  }

  @Test
  void signedNestedJarIsCopiedAtMostOnce() throws Exception {
    BootJar application = new BootJar().library("x.jar", Signer.FIRST.sign(marker("old")));
    Path jar = application.stored().writeTo(directory.resolve("app.jar"));
    try (var loader = NativeClassLoader.builder().parent(null).addApplication(jar).build()) {
      assertOneFileBehindEveryConnection(loader);
    }
  }

  private static void assertOneFileBehindEveryConnection(NativeClassLoader loader)
      throws IOException {
    Set<String> files = new TreeSet<>();
    for (int i = 0; i < 6; i++) {
      var connection = (JarURLConnection) loader.getResource("r.txt").openConnection();
      connection.setUseCaches(i % 2 == 0);
      try (JarFile jar = connection.getJarFile()) {
        assertEquals("old", text(jar.getInputStream(jar.getEntry("r.txt"))));
        files.add(jar.getName());
      }
    }
    assertEquals(1, files.size(), files::toString);
    loader.close();
    assertFalse(Files.exists(Path.of(files.iterator().next())), "the copy outlives its loader");
  }
}
