package ferroloader.applications;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.launching.Way;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

@EnabledForJreRange(maxVersion = 21, disabledReason = "Spark 4.0 runs on Java 17 and 21")
class SparkTest {
  private static final String MAIN = "drivers.SparkQuery";

  @TempDir Path folder;
  private String classPath;
  private Jvm jvm;

  @BeforeEach
  void prepare() throws IOException {
    classPath = RealApplications.classPathOption("spark");
    jvm =
        Jvm.current()
            .directory(folder)
            .environment("SPARK_LOCAL_IP", "127.0.0.1")
            .options(
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED");
  }

  private static void assertAnswered(String loader, Outcome outcome) {
    assertEquals(
        List.of("rows: [0,166833][1,166167][2,166500]", "loader: " + loader),
        outcome.assertSuccess().lines());
  }

  @Test
  void runsThroughTheConstructor() throws IOException {
    assertTrue(RealApplications.classPath("spark").size() >= 200);

    assertAnswered(
        "ferroloader.NativeClassLoader", jvm.runMain(EmbeddedRun.class, classPath, MAIN));
  }

  @Test
  void runsUnderTheNativeAgentAndThenWarmUnderTheLauncher() throws IOException {
    String jdks = ClassLoader.getSystemClassLoader().getClass().getName();
    jvm.options("-Dferroloader.profile=spark.profile");

    assertAnswered(jdks, Way.NATIVE_AGENT.run(jvm, "-cp", classPath, MAIN));
    assertTrue(Files.readAllLines(folder.resolve("spark.profile")).size() > 5000);

    assertAnswered(jdks, Way.LAUNCHER.run(jvm, "-cp", classPath, MAIN));
  }
}
