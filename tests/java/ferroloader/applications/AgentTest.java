package ferroloader.applications;

import static ferroloader.applications.RealApplications.assertSameLines;
import static ferroloader.applications.RealApplications.classPathOption;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.launching.Way;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that make their own loaders do under an agent what they do without. */
class AgentTest {
  private static final List<Way> AGENTS = List.of(Way.JAVA_AGENT, Way.NATIVE_AGENT);
  private static final Path CHECKOUT = Path.of(System.getProperty("ferroloader.root"));
  private static final String CONSOLE = "org.junit.platform.console.ConsoleLauncher";

  @TempDir Path folder;

  private Jvm jvm() {
    return Jvm.current().directory(folder).options("-XX:TieredStopAtLevel=1");
  }

  private List<String> assertSameUnderAgents(String... command) throws IOException {
    List<String> expected = untimed(jvm().run(command));
    for (Way agent : AGENTS) {
      assertSameLines(expected, untimed(agent.run(jvm(), command)));
    }
    return expected;
  }

  private static List<String> untimed(Outcome outcome) {
    return outcome.assertSuccess().lines().stream()
        .filter(line -> !line.matches(".*(Total time:|Finished at:|finished after).*"))
        .toList();
  }

  @Test
  void mavenBuildsTheSameJar() throws IOException {
    Path project = CHECKOUT.resolve("tests/applications/maven/project");
    Files.copy(project.resolve("pom.xml"), folder.resolve("pom.xml"));
    Files.createDirectory(folder.resolve("java"));
    Files.copy(project.resolve("java/Sample.java"), folder.resolve("java/Sample.java"));
    Path home = CHECKOUT.resolve("build/maven/home");
    String[] command = {
      "-Dclassworlds.conf=" + home.resolve("bin/m2.conf"),
      "-Dmaven.home=" + home,
      "-Dmaven.multiModuleProjectDirectory=" + folder,
      "-Dmaven.repo.local=" + RealApplications.file("maven-repository"),
      "-cp",
      home.resolve("boot") + File.separator + "*",
      "org.codehaus.plexus.classworlds.launcher.Launcher",
      "--batch-mode",
      "--offline",
      "package"
    };
    List<String> expected = untimed(jvm().run(command));
    byte[] jar = takeBuiltJar("java");

    for (Way agent : AGENTS) {
      assertSameLines(expected, untimed(agent.run(jvm(), command)));
      assertArrayEquals(jar, takeBuiltJar(agent.name()));
    }
  }

  /** Moves the output aside, so that the next build starts afresh. */
  private byte[] takeBuiltJar(String name) throws IOException {
    Path built = Files.move(folder.resolve("target"), folder.resolve("built by " + name));
    return Files.readAllBytes(built.resolve("sample-1.jar"));
  }

  @Test
  void pf4jSeesEachVersionOfAPluginThatItReloads() throws IOException {
    for (String version : List.of("1.0.0", "2.0.0")) {
      Jar.marker(version)
          .manifest("Plugin-Id: sample", "Plugin-Version: " + version)
          .addAll("", extension(version))
          .add("META-INF/extensions.idx", "Greeter")
          .stored()
          .writeTo(folder.resolve(version + ".jar"));
    }

    List<String> seen =
        assertSameUnderAgents(
            "-cp", classPathOption("pf4j"), "drivers.PluginReload", "1.0.0.jar", "2.0.0.jar");

    assertEquals(
        List.of("extensions: [2.0.0]", "resource: 2.0.0", "unloaded: true"), seen.subList(3, 6));
  }

  private static Jar extension(String version) throws IOException {
    return Javac.compile(
        RealApplications.classPath("pf4j"),
        """
        @org.pf4j.Extension
        public class Greeter implements Runnable {
          public void run() {}
          public String toString() { return "%s"; }
        }
        """
            .formatted(version));
  }

  @Test
  void junitRunsTestsThatUseMockito() throws IOException {
    List<String> seen =
        assertSameUnderAgents(
            "-cp", classPathOption("junit"), CONSOLE, "execute", "--select-class=drivers.Mocking");

    assertTrue(
        seen.stream().anyMatch(line -> line.contains(" 3 tests successful")), seen::toString);
  }

  /**
   * The contract requires the same answers of {@code URLClassLoader} and {@code NativeClassLoader}.
   * As it holds without the agent, it shows here that the agent changes none of the former's.
   */
  @Test
  void contractHoldsOnAPlainUrlClassLoader() throws IOException {
    Jvm jvm = jvm().options("--enable-native-access=ALL-UNNAMED");
    Stream.of("ferroloader.jar", "ferroloader.root", "bytecode.tools")
        .forEach(name -> jvm.options("-D" + name + "=" + System.getProperty(name)));
    String classPath =
        Jvm.join(Jvm.testClassPath()) + File.pathSeparator + classPathOption("junit");

    Way.NATIVE_AGENT
        .run(
            jvm,
            "-cp",
            classPath,
            CONSOLE,
            "execute",
            "--details=summary",
            "--fail-if-no-tests",
            "--select-package=ferroloader.contract",
            "--exclude-classname=.*(Quirk|NestedJar)Test")
        .assertSuccess();
  }
}
