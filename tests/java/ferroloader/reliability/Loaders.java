package ferroloader.reliability;

import static ferroloader.support.ClassFiles.noise;
import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.text;
import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What these tests do with a loader again and again. */
final class Loaders {
  private Loaders() {}

  static NativeClassLoader loaderOn(Path... paths) throws IOException {
    return new NativeClassLoader(urls(paths), null);
  }

  /** Asserts that the class, the stream and the URL all come from one {@link Jar#marker}. */
  static void assertServes(ClassLoader loader, String tag) throws Exception {
    assertEquals(tag, tagOf(loader.loadClass("p.A")));
    assertEquals(tag, text(loader.getResourceAsStream("r.txt")));
    assertEquals(tag, text(loader.getResource("r.txt").openStream()));
  }

  /** Asserts that each way of reading {@code p.A} fails, and with these words. */
  static void assertRefusesClassFile(ClassLoader loader, String... phrases) {
    String entry = "p/A.class";
    for (Throwable failure :
        List.of(
            assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.A")),
            assertThrows(IOException.class, () -> bytes(loader.getResourceAsStream(entry))),
            assertThrows(IOException.class, () -> bytes(loader.getResource(entry).openStream())))) {
      assertMentions(failure, phrases);
    }
  }

  /** A marker with {@code big.bin}, which is too large to be read in one piece. */
  static Jar markerWithBigResource(String tag) {
    return marker(tag).add("big.bin", bigResource());
  }

  static byte[] bigResource() {
    return noise(1 << 20);
  }
}
