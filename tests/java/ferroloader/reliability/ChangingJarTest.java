package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.ClassFiles.noise;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Signer;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangingJarTest {
  @TempDir Path directory;
  private Path file;
  private NativeClassLoader loader;

  @BeforeEach
  void openAJar() throws Exception {
    file = version("old").writeTo(directory.resolve("a.jar"));
    loader = loaderOn(file);
    loader.loadClass("p.First");
  }

  @AfterEach
  void closeLoader() throws IOException {
    loader.close();
  }

  @Test
  void jarReplacedByRenameIsOneVersionThroughout() throws Exception {
    version("new").add("added.txt", "new").replace(file);
    assertServes(loader, "old");
    assertNull(loader.getResource("added.txt"));
    var connection = (JarURLConnection) loader.getResource("r.txt").openConnection();
    try (JarFile jar = connection.getJarFile()) {
      assertEquals("old", text(jar.getInputStream(jar.getEntry("r.txt"))));
    }
    assertNewLoaderServes("new");
  }

  @Test
  void deletedJarIsStillServed() throws Exception {
    Files.delete(file);
    assertServes(loader, "old");
  }

  @Test
  void signedJarReplacedBeforeItsFirstReadIsOneVersionThroughout() throws Exception {
    Path signed = Signer.FIRST.sign(marker("old")).writeTo(directory.resolve("signed.jar"));
    try (var onSigned = loaderOn(signed)) {
      assertNull(onSigned.getResource("gone.txt"));
      Signer.FIRST.sign(marker("new")).replace(signed);
      assertServes(onSigned, "old");
    }
  }

  @Test
  void jarOverwrittenInPlaceGivesAClearError() throws Exception {
    new Jar().add("moves the rest", noise(100)).addAll("", version("new")).writeTo(file);
    Loaders.assertRefusesClassFile(loader, "a.jar", "p/A.class");
    assertNewLoaderServes("new");
  }

  @Test
  void jarOverwrittenAtEqualSizeAndTimeGivesAClearErrorAndANewLoaderTheNewFile() throws Exception {
    FileTime time = Files.getLastModifiedTime(file);
    long size = Files.size(file);
    Files.setLastModifiedTime(version("new").writeTo(file), time);
    assertEquals(size, Files.size(file));
    Loaders.assertRefusesClassFile(loader, "a.jar", "p/A.class");
    assertNewLoaderServes("new");
  }

  @Test
  void truncatedJarGivesAClearErrorEvenInTheMiddleOfAStream() throws Exception {
    try (InputStream big = loader.getResourceAsStream("big.bin")) {
      assertEquals(100, big.readNBytes(100).length);
      Files.write(file, new byte[0]);
      assertMentions(assertThrows(IOException.class, big::readAllBytes), "a.jar", "big.bin");
    }
    Loaders.assertRefusesClassFile(loader, "a.jar", "p/A.class");
  }

  @Test
  void newLoaderReadsTheNewJarAfterAUrlOfTheOldWasOpened() throws Exception {
    assertServes(loader, "old");
    loader.close();
    version("new").replace(file);
    assertNewLoaderServes("new");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "each version is verified from its own copy")
  void signedJarOverwrittenAtEqualTimeIsAClearErrorUntilTheOldLoaderCloses() throws Exception {
    Path signed =
        Signer.FIRST.sign(marker("old")).stored().writeTo(directory.resolve("signed.jar"));
    FileTime time = Files.getLastModifiedTime(signed);
    try (var old = loaderOn(signed)) {
      assertServes(old, "old");
      Files.setLastModifiedTime(Signer.FIRST.sign(marker("new")).stored().writeTo(signed), time);
      try (var meanwhile = loaderOn(signed)) {
        Loaders.assertRefusesClassFile(meanwhile, "signed.jar", "another version");
      }
    }
    try (var next = loaderOn(signed)) {
      assertServes(next, "new");
    }
  }

  /** Some rounds fall within one tick of the file system's clock, and some well after it. */
  @ParameterizedTest(name = "in place: {0}")
  @ValueSource(booleans = {false, true})
  void eachNewLoaderSeesTheLatestOfManyVersionsAtEqualSizeAndTime(boolean inPlace)
      throws Exception {
    FileTime time = Files.getLastModifiedTime(file);
    for (int round = 100; round < 300; round++) {
      Jar next = marker("" + round).stored();
      Files.setLastModifiedTime(inPlace ? next.writeTo(file) : next.replace(file), time);
      Thread.sleep(round % 50 == 0 ? 100 : 0);
      NativeClassLoader previous = loader;
      loader = loaderOn(file);
      try (previous) {
        assertServes(loader, "" + round);
      }
    }
  }

  private void assertNewLoaderServes(String tag) throws Exception {
    try (var next = loaderOn(file)) {
      assertServes(next, tag);
    }
  }

  private static Jar version(String tag) {
    return Loaders.markerWithBigResource(tag).addClass("p.First", tag).stored();
  }
}
