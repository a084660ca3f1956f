package ferroloader.reliability;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Native code that overran the room which the JVM leaves it would crash the process. */
class DeepStackTest {
  private static final int LARGE = 2 << 20;

  @Test
  void nativeCodeFitsAtTheVeryEndOfTheStack(@TempDir Path directory) throws IOException {
    for (int i = 0; i < 12; i++) {
      Jar.marker("" + i).writeTo(directory.resolve(i + ".jar"));
    }
    new Jar().add("large.bin", new byte[LARGE]).writeTo(directory.resolve("last.jar"));

    Jvm.current().options("-Xss512k").runMain(Dive.class, directory).assertSuccess();
  }

  static final class Dive {
    public static void main(String[] arguments) throws IOException {
      Path jars = Path.of(arguments[0]);
      work(jars); // A JDK class whose initialiser overflows stays broken.
      assertEquals(LARGE, workAsDeepAsPossible(jars));
    }

    private static int workAsDeepAsPossible(Path jars) throws IOException {
      try {
        return workAsDeepAsPossible(jars);
      } catch (StackOverflowError e) {
        return work(jars);
      }
    }

    private static int work(Path jars) throws IOException {
      try (var loader = NativeClassLoader.builder().addJarsIn(jars).build();
          InputStream large = loader.getResourceAsStream("large.bin")) {
        assertEquals(1, loader.conflicts().size());
        return large.readAllBytes().length;
      }
    }
  }
}
