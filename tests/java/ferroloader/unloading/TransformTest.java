package ferroloader.unloading;

import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.ClassTransformer;
import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.Resources;
import ferroloader.support.Signer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TransformTest {
  @TempDir Path folder;
  private NativeClassLoader loader;

  @AfterEach
  void close() throws IOException {
    loader.close();
  }

  @Test
  void transformersRunInOrderOnTheLoadersOwnClassesAlone() throws Exception {
    List<String> seen = new ArrayList<>();
    open(
        marker("first"),
        (name, bytes) -> ClassFiles.of(name, "second"),
        (name, bytes) -> {
          seen.add(name);
          assertArrayEquals(ClassFiles.of(name, "second"), bytes);
          return ClassFiles.of(name, "third");
        });

    assertEquals("third", ClassFiles.tagOf(loader.loadClass("p.A")));
    assertSame(Host.class, loader.loadClass(Host.class.getName()));
    assertEquals(List.of("p.A"), seen);
    assertArrayEquals(
        ClassFiles.of("p.A", "first"), Resources.bytes(loader.getResourceAsStream("p/A.class")));
  }

  @Test
  void arrayIsExactAndStaysTheTransformersWhileItLoadsOtherClasses() throws Exception {
    Map<String, byte[]> kept = new HashMap<>();
    open(
        marker("a").addClass("p.B", "a longer tag"),
        (name, bytes) -> {
          kept.put(name, bytes);
          if (name.equals("p.A")) {
            loader.loadClass("p.B");
          }
          return bytes;
        });

    assertEquals("a", ClassFiles.tagOf(loader.loadClass("p.A")));
    assertArrayEquals(ClassFiles.of("p.A", "a"), kept.get("p.A"));
    assertArrayEquals(ClassFiles.of("p.B", "a longer tag"), kept.get("p.B"));
  }

  static Stream<ClassTransformer> failures() {
    return Stream.of(
        (name, bytes) -> {
          throw new ClassNotFoundException("other.Helper");
        },
        (name, bytes) -> {
          throw new NoClassDefFoundError("other/Helper");
        },
        (name, bytes) -> null,
        (name, bytes) -> new byte[0],
        (name, bytes) -> Arrays.copyOf(bytes, 20),
        (name, bytes) -> ClassFiles.of("p.Other", "x"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("failures")
  void failureNamesTheClassAndNeverReadsAsItsAbsence(ClassTransformer failing) throws IOException {
    open(marker("a"), failing);
    String message = assertThrows(LinkageError.class, () -> loader.loadClass("p.A")).getMessage();
    assertTrue(message.replace('/', '.').contains("p.A"), message);
  }

  @Test
  void transformerThatLoadsTheSameClassGetsACircularityError() throws Exception {
    open(
        marker("a"),
        (name, bytes) -> {
          assertThrows(ClassCircularityError.class, () -> loader.loadClass(name));
          return bytes;
        });
    assertEquals("a", ClassFiles.tagOf(loader.loadClass("p.A")));
  }

  @Test
  void signedPackageLoadsWithoutSignersWhenOneOfItsClassesChanges() throws Exception {
    Jar signed = Signer.FIRST.sign(marker("a").addClass("p.B", "b"));
    open(signed);
    assertNotNull(loader.loadClass("p.A").getSigners());
    loader.close();

    open(signed, (name, bytes) -> name.equals("p.A") ? ClassFiles.of(name, "changed") : bytes);
    assertEquals("b", ClassFiles.tagOf(loader.loadClass("p.B")));
    Class<?> changed = loader.loadClass("p.A");
    assertNull(changed.getSigners());
    assertNull(changed.getProtectionDomain().getCodeSource().getCertificates());
    assertEquals(loader.getURLs()[0], changed.getProtectionDomain().getCodeSource().getLocation());
  }

  @Test
  void tamperedClassIsStillRefused() throws IOException {
    open(Signer.FIRST.sign(marker("a")).addClass("p.A", "tampered"), (name, bytes) -> bytes);
    assertThrows(SecurityException.class, () -> loader.loadClass("p.A"));
  }

  @Test
  void subclassGetsAllThatItsBuilderSays() throws Exception {
    Path plugin = marker("own").writeTo(folder.resolve("plugin.jar"));
    Path added = new Jar().addClass("p.B", "b").writeTo(folder.resolve("added.jar"));
    class Subclass extends NativeClassLoader {
      Subclass() throws IOException {
        super(
            builder()
                .name("mine")
                .addPlugin(plugin)
                .isolated()
                .transform((name, bytes) -> ClassFiles.of(name, "changed")));
        addURL(added.toUri().toURL());
      }
    }
    loader = new Subclass();

    assertEquals("mine", loader.getName());
    assertEquals("changed", ClassFiles.tagOf(loader.loadClass("p.A")));
    assertEquals("changed", ClassFiles.tagOf(loader.loadClass("p.B")));
    assertThrows(ClassNotFoundException.class, () -> loader.loadClass(Host.class.getName()));
  }

  private void open(Jar jar, ClassTransformer... transformers) throws IOException {
    LoaderBuilder builder = NativeClassLoader.builder().add(jar.writeTo(folder.resolve("a.jar")));
    Stream.of(transformers).forEach(builder::transform);
    loader = builder.build();
  }
}
