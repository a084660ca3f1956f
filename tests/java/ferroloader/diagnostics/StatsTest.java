package ferroloader.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.Stats;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatsTest {
  private static final int CLASS_SIZE = 1000;
  private static final int STREAMED_SIZE = 1 << 20;

  private NativeClassLoader loader;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    Jar first = new Jar().add("p/A.class", ClassFiles.ofSize("p.A", "", CLASS_SIZE));
    Jar second = new Jar().add("small", "12345").add("large", ClassFiles.noise(STREAMED_SIZE));
    loader =
        new NativeClassLoader(
            new URL[] {
              first.writeTo(folder.resolve("first.jar")).toUri().toURL(),
              second.writeTo(folder.resolve("second.jar")).toUri().toURL()
            });
  }

  @AfterEach
  void close() throws IOException {
    loader.close();
  }

  @Test
  void aNewLoaderHasDoneNothing() {
    assertEquals(new Stats(0, Duration.ZERO, Duration.ZERO, 0, 0, 0, 0), loader.stats());
  }

  @Test
  void aClassCountsOnceAndOpensOnlyTheJarsUpToItsOwn() throws ClassNotFoundException {
    loader.loadClass("p.A");
    loader.loadClass("p.A");
    Stats stats = loader.stats();
    assertEquals(
        List.of(1L, 0L, (long) CLASS_SIZE, 1L),
        List.of(stats.classesFound(), stats.misses(), stats.bytesRead(), stats.jarsOpen()));
    assertNotEquals(Duration.ZERO, stats.findClassTime());
  }

  @Test
  void aClassOfTheParentCountsOnlyAsDelegation() throws ClassNotFoundException {
    loader.loadClass("java.sql.Date");
    Duration delegation = loader.stats().parentDelegationTime();
    assertNotEquals(Duration.ZERO, delegation);
    assertEquals(new Stats(0, delegation, Duration.ZERO, 0, 0, 0, 0), loader.stats());
  }

  @Test
  void eachMissCountsAndOpensEveryJar() {
    assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Absent"));
    assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Absent"));
    assertEquals(2, loader.stats().misses());
    assertEquals(2, loader.stats().jarsOpen());
  }

  @Test
  void resourcesCountAsBytesWhetherReadWholeOrStreamed() throws IOException {
    try (InputStream small = loader.getResourceAsStream("small");
        InputStream large = loader.getResource("large").openStream()) {
      assertEquals(5 + STREAMED_SIZE, small.readAllBytes().length + large.readAllBytes().length);
    }
    assertEquals(5 + STREAMED_SIZE, loader.stats().bytesRead());
  }

  @Test
  void closingKeepsTheCountsAndFreesTheIndex() throws Exception {
    loader.loadClass("p.A");
    assertTrue(loader.stats().indexBytes() > 0);
    loader.close();
    Stats stats = loader.stats();
    assertEquals(
        List.of(1L, 0L, 0L), List.of(stats.classesFound(), stats.jarsOpen(), stats.indexBytes()));
  }
}
