package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.text;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.ClassPath;
import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Signer;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.MAC, disabledReason = "cannot list its open files")
class CollectionTest {
  @TempDir Path directory;
  private Path jar;

  @BeforeEach
  void writeJar() throws IOException {
    jar = Loaders.markerWithBigResource("a").writeTo(directory.resolve("a.jar"));
  }

  @ParameterizedTest(name = "closed: {0}")
  @ValueSource(booleans = {false, true})
  void droppedLoaderGoesWithItsClassesAndDescriptors(boolean closed) throws Throwable {
    useAndAwaitCollection(
        loader -> {
          assertNotEquals(-1, loader.getResourceAsStream("big.bin").read());
          if (closed) {
            loader.close();
          }
        });
  }

  @Test
  void droppedLoaderOfASignedJarGoesToo() throws Throwable {
    Signer.FIRST.sign(marker("a")).writeTo(jar);
    useAndAwaitCollection(loader -> assertNotNull(loader.loadClass("p.A").getSigners()));
  }

  @Test
  void urlDoesNotKeepItsLoaderAndStillOpens() throws Throwable {
    List<URL> held = new ArrayList<>();
    useAndAwaitCollection(loader -> held.add(loader.getResource("r.txt")));
    assertEquals("a", text(held.get(0).openStream()));
  }

  @Test
  void streamGoesOnAfterItsLoaderIsCollected() throws Throwable {
    List<InputStream> held = new ArrayList<>();
    Reference<Class<?>> loaded = use(loader -> held.add(loader.getResourceAsStream("big.bin")));
    ThisProcess.collectUntil("the class is unloaded", () -> loaded.get() == null);
    assertArrayEquals(Loaders.bigResource(), bytes(held.remove(0)));
    awaitNoDescriptors();
  }

  @Test
  void droppedClassPathLetsGoOfItsFiles() throws Exception {
    ClassPath classPath = ClassPath.open(jar);
    assertEquals(1, ThisProcess.openFilesUnder(directory).size());
    assertArrayEquals(ClassFiles.of("p.A", "a"), classPath.readClass("p.A"));
    classPath = null;
    awaitNoDescriptors();
  }

  private void useAndAwaitCollection(ThrowingConsumer<NativeClassLoader> more) throws Throwable {
    Reference<Class<?>> loaded = use(more);
    ThisProcess.collectUntil("the class is unloaded", () -> loaded.get() == null);
    awaitNoDescriptors();
  }

  /** A class goes exactly when its loader does. */
  private Reference<Class<?>> use(ThrowingConsumer<NativeClassLoader> more) throws Throwable {
    NativeClassLoader loader = loaderOn(jar);
    loader.callInContext(
        () -> {
          assertServes(loader, "a");
          return assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Gone"));
        });
    assertNotEquals(List.of(), ThisProcess.openFilesUnder(directory));
    more.accept(loader);
    return new WeakReference<>(loader.loadClass("p.A"));
  }

  private void awaitNoDescriptors() throws Exception {
    ThisProcess.collectUntil(
        "the jar is closed", () -> ThisProcess.openFilesUnder(directory).isEmpty());
  }
}
