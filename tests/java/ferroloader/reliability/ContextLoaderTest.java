package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Native code that looked a class up through the thread's context loader could re-enter the loader
 * that it is working for. Bindings cache such lookups, so only a fresh JVM shows them.
 */
class ContextLoaderTest {
  @TempDir Path directory;

  @Test
  void nativeCallsNeverConsultTheContextLoader() throws IOException {
    Jar jar = Loaders.markerWithBigResource("a").manifest("Implementation-Title: t");
    jar.addClass("p.Bad", "").alter("p/Bad.class", entry -> entry.crc ^= 1);
    Path file = jar.writeTo(directory.resolve("a.jar"));
    Outcome outcome = Jvm.current().runMain(Program.class, file).assertSuccess();
    assertEquals(List.of("asked for java.lang.Void"), outcome.lines());
  }

  static final class Program {
    public static void main(String[] arguments) throws Exception {
      ClassLoader spy =
          new ClassLoader(null) {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
              System.out.println("asked for " + name);
              return super.loadClass(name);
            }
          };
      Thread.currentThread().setContextClassLoader(spy);
      try (var loader = new NativeClassLoader(urls(Path.of(arguments[0])))) {
        assertServes(loader, "a");
        assertArrayEquals(Loaders.bigResource(), bytes(loader.getResourceAsStream("big.bin")));
        assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Gone"));
        assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Bad"));
        assertEquals(2, loader.listResources("p/").size());
        assertEquals(List.of(), loader.conflicts());
        assertTrue(loader.explain("p.A").location().isPresent());
        assertEquals(1, loader.stats().jarsOpen());
      }
      Class.forName("java.lang.Void", false, spy); // Shows that the spy reports.
    }
  }
}
