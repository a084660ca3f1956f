package ferroloader.applications;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
                    System.out.println(Covered.class.getClassLoader().getClass().getName());
                  }
                }
                """)
            .writeTo(folder.resolve("app.jar"));
    jvm =
        Jvm.current()
            .directory(folder)
            .options("-javaagent:" + RealApplications.file("jacoco/agent.jar"));
  }

  private void assertCovered(String loader, Outcome outcome) throws IOException {
    assertEquals(List.of(loader), outcome.assertSuccess().lines());
    assertTrue(Files.readString(folder.resolve("jacoco.exec"), ISO_8859_1).contains("app/Covered"));
  }

  @Test
  void recordsCoverageUnderTheLauncher() throws IOException {
    assertCovered(
        "ferroloader.NativeClassLoader",
        jvm.run("-jar", Jvm.productJar().toString(), "-cp", "app.jar", "app.Covered"));
  }

  @Test
  void recordsCoverageUnderTheSystemLoader() throws IOException {
    jvm.options("-Djava.system.class.loader=ferroloader.SystemLoader", "-Xlog:cds=off");

    assertCovered(
        "ferroloader.SystemLoader", jvm.classPath(program, Jvm.productJar()).run("app.Covered"));
  }
}
