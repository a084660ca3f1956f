package ferroloader.applications;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpringBootTest {
  private static final String FAT_JAR = RealApplications.file("boot-app.jar").toString();

  @TempDir static Path folder;

  /** How many classes {@code classpath*:} finds in a nested jar under Boot's own launcher. */
  private static String scannedUnderBoot;

  @BeforeAll
  static void runUnderBootsLauncher() throws IOException {
    scannedUnderBoot = jvm().run("-jar", FAT_JAR).assertSuccess().lines().get(2);
    assertNotEquals("scanned: 0", scannedUnderBoot);
  }

  private static Jvm jvm() {
    return Jvm.current().options("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder);
  }

  private static void assertServes(String application) throws IOException {
    Outcome outcome = jvm().run("-jar", Jvm.productJar().toString(), "-jar", application);

    assertEquals(
        List.of(
            "controller: Hello, Ada",
            "static: Served from the class path",
            scannedUnderBoot,
            "loader: ferroloader.NativeClassLoader"),
        outcome.assertSuccess().lines());
    assertEquals("", outcome.stderr());
  }

  @Test
  void packedApplicationFindsItsComponentsAndServes() throws IOException {
    assertServes(FAT_JAR);
  }

  @Test
  void explodedApplicationDoesToo(@TempDir Path exploded) throws IOException {
    Outcome.of(new ProcessBuilder(jvm().tool("jar"), "xf", FAT_JAR).directory(exploded.toFile()))
        .assertSuccess();

    assertServes(exploded.toString());
  }
}
