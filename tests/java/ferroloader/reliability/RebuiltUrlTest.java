package ferroloader.reliability;

import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.text;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.LoaderKind;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A URL made again from its text, as Spring does, is opened through the JDK's cache of jars. */
class RebuiltUrlTest {
  @TempDir Path directory;
  private Path jar;

  @BeforeEach
  void writeJar() throws IOException {
    jar = Loaders.markerWithBigResource("old").writeTo(directory.resolve("a b.jar"));
  }

  private static InputStream openRebuilt(ClassLoader loader, String name) throws IOException {
    return URI.create(loader.getResource(name).toString()).toURL().openStream();
  }

  @Test
  void reloadedJarIsNotReadFromTheCache() throws IOException {
    try (var loader = loaderOn(jar)) {
      assertEquals("old", text(openRebuilt(loader, "r.txt")));
    }
    try (var loader = loaderOn(marker("new").replace(jar))) {
      assertEquals("new", text(openRebuilt(loader, "r.txt")));
    }
  }

  @Test
  @DisabledOnOs(value = OS.MAC, disabledReason = "cannot list its open files")
  void jarLeavesTheCacheWithItsLastLoader() throws Exception {
    try (var loader = loaderOn(jar)) {
      assertEquals("old", text(openRebuilt(loader, "r.txt")));
    }
    assertEquals(List.of(), ThisProcess.openFilesUnder(directory));
  }

  @Test
  void openStreamSurvivesEachLoaderThatCloses() throws Exception {
    List<InputStream> streams = new ArrayList<>();
    try (var last = loaderOn(jar)) {
      try (var first = loaderOn(jar)) {
        streams.add(openRebuilt(first, "big.bin"));
        streams.add(openRebuilt(last, "big.bin"));
      }
      System.gc();
      assertArrayEquals(Loaders.bigResource(), bytes(streams.remove(0)));
    }
    System.gc();
    assertArrayEquals(Loaders.bigResource(), bytes(streams.remove(0)));
    if (OS.LINUX.isCurrentOs()) {
      awaitNoDescriptor();
    }
  }

  @Test
  void streamOfAJdkLoaderOnTheSameJarSurvivesToo() throws IOException {
    try (var jdk = LoaderKind.JDK.on(jar)) {
      InputStream stream = jdk.getResourceAsStream("big.bin");
      try (var loader = loaderOn(jar)) {
        assertEquals("old", text(openRebuilt(loader, "r.txt")));
      }
      assertArrayEquals(Loaders.bigResource(), bytes(stream));
    }
  }

  /** Only the collector knows when nobody reads from the JDK's {@code JarFile} any more. */
  private void awaitNoDescriptor() throws Exception {
    ThisProcess.collectUntil(
        "the jar is closed", () -> ThisProcess.openFilesUnder(directory).isEmpty());
  }
}
