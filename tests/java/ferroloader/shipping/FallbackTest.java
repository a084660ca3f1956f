package ferroloader.shipping;

import static ferroloader.shipping.Example.assertFailsSaying;
import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import ferroloader.support.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Without the native library, only what URLClassLoader can do by itself still works. */
class FallbackTest {
  private static final String NO_LIBRARY = "-Dferroloader.library=absent.so";

  private Path jar;

  @BeforeEach
  void writeJar(@TempDir Path folder) throws IOException {
    jar = new Jar().addClass("p.A", "class").add("r.txt", "text").writeTo(folder.resolve("a.jar"));
  }

  @Test
  void loadersOverPlainUrlsWorkAndWarnOnceWithTheCause() throws IOException {
    Outcome outcome = withoutLibrary().allowFallback().runMain(PlainUrls.class, jar);

    assertEquals(List.of("class", "text", "class", "text"), outcome.assertSuccess().lines());
    long warnings = outcome.stderr().lines().filter(line -> line.contains(NO_LIBRARY)).count();
    assertEquals(1, warnings, outcome.stderr());
  }

  @Test
  void theyFailWithTheCauseWhenTheLibraryIsRequired() throws IOException {
    assertFailsSaying(withoutLibrary().runMain(PlainUrls.class, jar), NO_LIBRARY);
  }

  @Test
  void aChildFirstLoaderFailsWithTheCause() throws IOException {
    assertFailsSaying(withoutLibrary().allowFallback().runMain(ChildFirst.class, jar), NO_LIBRARY);
  }

  @Test
  void aClassPathFailsWithTheCause() throws IOException {
    assertFailsSaying(Example.run(withoutLibrary().allowFallback(), Jvm.productJar()), NO_LIBRARY);
  }

  private static Jvm withoutLibrary() {
    return Jvm.current().options(NO_LIBRARY);
  }

  static final class PlainUrls {
    public static void main(String[] args) throws Exception {
      for (int i = 0; i < 2; i++) {
        try (NativeClassLoader loader = new NativeClassLoader(Resources.urls(Path.of(args[0])))) {
          System.out.println(ClassFiles.tagOf(loader.loadClass("p.A")));
          System.out.println(Resources.text(loader.getResourceAsStream("r.txt")));
        }
      }
    }
  }

  static final class ChildFirst {
    public static void main(String[] args) throws Exception {
      NativeClassLoader.builder().add(Path.of(args[0])).childFirst().build().loadClass("p.A");
    }
  }
}
