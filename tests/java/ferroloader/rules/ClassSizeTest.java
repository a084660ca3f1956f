package ferroloader.rules;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.ClassPath;
import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A reader that trusts its buffer's size gets a class file wrong around these sizes. */
class ClassSizeTest {
  @TempDir Path directory;

  static IntStream awkwardSizes() {
    return IntStream.of(4 << 10, 8 << 10, 64 << 10, 256 << 10, 5 << 20)
        .flatMap(boundary -> IntStream.of(boundary - 1, boundary, boundary + 1));
  }

  @ParameterizedTest
  @MethodSource("awkwardSizes")
  void classFileArrivesByteForByte(int size) throws Exception {
    byte[] expected = ClassFiles.ofSize("p.Sized", "sized", size);
    assertEquals(size, expected.length);
    Jar content = new Jar().add("p/Sized.class", expected);
    for (Path place :
        List.of(
            content.writeDirectory(directory.resolve("classes")),
            content.writeTo(directory.resolve("deflated.jar")),
            content.stored().writeTo(directory.resolve("stored.jar")))) {
      try (var classPath = ClassPath.open(place);
          var loader = new NativeClassLoader(urls(place))) {
        assertArrayEquals(expected, classPath.readClass("p.Sized"), place::toString);
        assertArrayEquals(expected, bytes(loader.getResourceAsStream("p/Sized.class")));
        assertArrayEquals(expected, bytes(loader.getResource("p/Sized.class").openStream()));
        assertEquals("sized", tagOf(loader.loadClass("p.Sized")));
      }
    }
  }
}
