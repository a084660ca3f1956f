package ferroloader.shipping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Jvm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("consumer")
class PublishedArtifactTest {
  private static final String REPOSITORY = System.getProperty("consumer.repository");

  @TempDir Path folder;

  @Test
  void aGradleProjectRunsTheExampleWithoutCargo() throws IOException {
    String settings = "dependencyResolutionManagement.repositories.maven { url = '%s' }";

    Example.assertRan(
        ConsumerProject.create(folder)
            .runByGradle(withEmptyPath(), settings.formatted(REPOSITORY)));
  }

  @Test
  void aMavenProjectRunsTheExampleWithoutCargo() throws IOException {
    Example.assertRan(ConsumerProject.create(folder).runByMaven(withEmptyPath(), REPOSITORY));
  }

  @Test
  void thePomHasALicenceAndNoDependencies() throws IOException {
    String pom = Files.readString(published(".pom"));

    assertTrue(pom.contains("<name>Apache-2.0</name>"), pom);
    assertFalse(pom.contains("<dependency>"), pom);
  }

  @Test
  void sourcesAndJavadocStandBesideTheJar() throws IOException {
    assertEquals(-1, Files.mismatch(Jvm.productJar(), published(".jar")));
    assertTrue(entries("-sources.jar").contains("ferroloader/NativeClassLoader.java"));
    assertTrue(entries("-javadoc.jar").contains("ferroloader/ferroloader/NativeClassLoader.html"));
  }

  private Jvm withEmptyPath() throws IOException {
    return Jvm.current()
        .environment("PATH", Files.createDirectory(folder.resolve("bin")).toString());
  }

  private static Set<String> entries(String suffix) throws IOException {
    return Product.read(published(suffix)).entries().keySet();
  }

  private static Path published(String suffix) {
    return Path.of(URI.create(REPOSITORY))
        .resolve(
            "ferroloader/ferroloader/%1$s/ferroloader-%1$s%2$s".formatted(Product.VERSION, suffix));
  }
}
