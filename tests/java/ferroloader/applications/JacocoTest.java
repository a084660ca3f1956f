package ferroloader.applications;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.launching.Way;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JacocoTest {
  @TempDir Path folder;
  private Path program;
  private Jvm jvm;

  @BeforeEach
  void prepare() throws IOException {
    program =
        Javac.compile(
                """
                package app;
                public class Covered {
                  public static void main(String[] args) {
                    System.out.println(Covered.class.getClassLoader().getName());
                  }
                }
                """)
            .writeTo(folder.resolve("app.jar"));
    jvm =
        Jvm.current()
            .directory(folder)
            .options("-javaagent:" + RealApplications.file("jacoco/agent.jar"));
  }

  private void assertCovered(Outcome outcome) throws IOException {
    assertEquals(List.of("app"), outcome.assertSuccess().lines());
    assertTrue(Files.readString(folder.resolve("jacoco.exec"), ISO_8859_1).contains("app/Covered"));
  }

  @ParameterizedTest
  @EnumSource
  void recordsCoverage(Way way) throws IOException {
    assertCovered(way.run(jvm, "-cp", "app.jar", "app.Covered"));
  }

  @Test
  void recordsCoverageUnderTheSystemLoader() throws IOException {
    jvm.options("-Djava.system.class.loader=ferroloader.SystemLoader", "-Xlog:cds=off");

    assertCovered(jvm.classPath(program, Jvm.productJar()).run("app.Covered"));
  }
}
