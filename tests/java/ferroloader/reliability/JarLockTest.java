package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.reliability.Loaders.markerWithBigResource;
import static ferroloader.support.Resources.bytes;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import ferroloader.support.Jar;
import ferroloader.support.Signer;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows refuses to move or delete a file that was opened as the JDK opens jars. */
@ParameterizedClass(name = "signed: {0}")
@ValueSource(booleans = {false, true})
class JarLockTest {
  private final boolean isSigned;
  private Path jar;

  JarLockTest(boolean isSigned) {
    this.isSigned = isSigned;
  }

  @BeforeEach
  void writeJar(@TempDir Path folder) throws IOException {
    jar = version("old").writeTo(folder.resolve("a.jar"));
  }

  @Test
  void afterCloseTheJarCanBeReplacedWhateverWasReadFromIt() throws Exception {
    try (var loader = loaderOn(jar)) {
      assertServes(loader, "old");
      URL url = loader.getResource("big.bin");
      loader.getResourceAsStream("big.bin").read();
      bytes(url.openStream());
      bytes(new URL(url.toString()).openStream());
      ((JarURLConnection) url.openConnection()).getJarFile();
    }

    Files.delete(jar);

    try (var loader = loaderOn(version("new").writeTo(jar))) {
      assertServes(loader, "new");
    }
  }

  @Test
  void openJarCanBeDeletedAndTheLoaderKeepsItsVersion() throws Exception {
    try (var loader = loaderOn(jar)) {
      assertServes(loader, "old");

      Files.delete(jar);

      assertArrayEquals(Loaders.bigResource(), bytes(loader.getResourceAsStream("big.bin")));
    }
  }

  @Test
  void openJarCanBeRenamedAndANewOneWithAllItsTimesIsSeen() throws Exception {
    try (var first = loaderOn(jar)) {
      assertServes(first, "old");
      BasicFileAttributes old = Files.readAttributes(jar, BasicFileAttributes.class);

      Files.move(jar, jar.resolveSibling("old.jar"));
      Files.getFileAttributeView(version("new").writeTo(jar), BasicFileAttributeView.class)
          .setTimes(old.lastModifiedTime(), old.lastAccessTime(), old.creationTime());

      try (var second = loaderOn(jar)) {
        assertServes(second, "new");
      }
      assertServes(first, "old");
    }
  }

  private Jar version(String tag) throws IOException {
    Jar content = markerWithBigResource(tag);
    return isSigned ? Signer.FIRST.sign(content) : content;
  }
}
