package ferroloader.unloading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unloading needs, and starts, no more of the JDK than the program does. */
class SmallRuntimeTest {
  private static final List<String> OUTPUT =
      List.of("[] []", "static Main.held -> the loader", "true");

  @TempDir Path folder;
  private Path program;

  @BeforeEach
  void compile() throws IOException {
    String source =
        """
        public class Main {
          static ferroloader.NativeClassLoader held;

          public static void main(String[] args) throws Exception {
            held = ferroloader.NativeClassLoader.builder().build();
            var unloading = held.unload();
            System.out.println(unloading.cleanups() + " " + unloading.failures());
            System.out.println(unloading.whyRetained());
            held = null;
            System.out.println(unloading.awaitCollection(java.time.Duration.ofMinutes(1)));
          }
        }
        """;
    program = Javac.compile(source).writeDirectory(folder.resolve("program"));
  }

  @Test
  void moduleWorksWithJavaBaseAlone() throws IOException {
    Jvm jvm =
        Jvm.current()
            .options("--module-path", Jvm.productJar().toString(), "--add-modules", "ferroloader")
            .options("--limit-modules", "ferroloader")
            .classPath(program);
    assertEquals(OUTPUT, jvm.run("Main").assertSuccess().lines());
    assertEquals(
        List.of("ferroloader", "java.base"),
        jvm.run("--list-modules").lines().stream()
            .map(line -> line.split("[@ ]")[0])
            .sorted()
            .toList());
  }

  @Test
  void unusedRegistriesAreNotInitialized() throws IOException {
    Jvm jvm =
        Jvm.current()
            .directory(folder)
            .options("-Xlog:class+init=info:file=init.log")
            .classPath(Jvm.productJar(), program);
    assertEquals(OUTPUT, jvm.run("Main").assertSuccess().lines());

    String log = Files.readString(folder.resolve("init.log"));
    assertTrue(log.contains("Initializing 'ferroloader/Unloading'"));
    for (String unused :
        List.of("java/sql/", "java/util/logging/", "javax/", "java/beans/", "sun/security/jca/")) {
      assertFalse(log.contains("Initializing '" + unused), unused);
    }
  }
}
