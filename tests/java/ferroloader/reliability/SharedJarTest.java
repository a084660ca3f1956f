package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.text;
import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Signer;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that one user of a jar closes affects another. */
@ParameterizedClass(name = "signed: {0}")
@ValueSource(booleans = {false, true})
class SharedJarTest {
  @Parameter boolean signed;
  @TempDir Path directory;
  private Path jar;
  private NativeClassLoader loader;
  private List<InputStream> streams;

  @BeforeEach
  void startReading() throws IOException {
    Jar content = Loaders.markerWithBigResource("shared");
    jar = (signed ? Signer.FIRST.sign(content) : content).writeTo(directory.resolve("a.jar"));
    loader = loaderOn(jar);
    streams =
        List.of(loader.getResourceAsStream("big.bin"), loader.getResource("big.bin").openStream());
  }

  @AfterEach
  void closeLoader() throws IOException {
    loader.close();
  }

  @Test
  void anotherLoaderCloses() throws Exception {
    try (var other = loaderOn(jar)) {
      assertServes(other, "shared");
    }
    assertUndisturbed();
  }

  @Test
  void jdkLoaderCloses() throws Exception {
    try (var other = new URLClassLoader(urls(jar), null)) {
      assertServes(other, "shared");
    }
    assertUndisturbed();
  }

  @Test
  void callerClosesTheJarFileOfAConnection() throws Exception {
    JarFile kept = jarFile();
    jarFile().close();
    assertEquals("shared", text(kept.getInputStream(kept.getEntry("r.txt"))));
    assertUndisturbed();
  }

  @Test
  void callerClosesAnUncachedConnection() throws Exception {
    var connection = (JarURLConnection) loader.getResource("r.txt").openConnection();
    connection.setUseCaches(false);
    assertNotNull(connection.getJarEntry());
    assertEquals("shared", text(connection.getInputStream()));
    assertUndisturbed();
  }

  private JarFile jarFile() throws IOException {
    return ((JarURLConnection) loader.getResource("r.txt").openConnection()).getJarFile();
  }

  private void assertUndisturbed() throws Exception {
    for (InputStream stream : streams) {
      assertArrayEquals(Loaders.bigResource(), bytes(stream));
    }
    assertServes(loader, "shared");
  }
}
