package ferroloader.applications;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KotlinTest {
  @Test
  void compilesAProgramThatThenRuns(@TempDir Path folder) throws IOException {
    String classPath = RealApplications.classPathOption("kotlin");

    Outcome outcome =
        Jvm.current()
            .options("-XX:TieredStopAtLevel=1")
            .runMain(EmbeddedRun.class, classPath, "drivers.KotlinCompilation", folder);

    assertEquals(
        List.of("areas: 1, 4, 9, 16, 25", "loader: ferroloader.NativeClassLoader"),
        outcome.assertSuccess().lines());
  }
}
