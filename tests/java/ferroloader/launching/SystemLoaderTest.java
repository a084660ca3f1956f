package ferroloader.launching;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SystemLoaderTest extends Launches {
  private static final String[] COMMAND = {
    "-cp", String.join(File.pathSeparator, "app.jar", "lib/*", Jvm.productJar() + ""), "app.Main"
  };

  private Outcome underSystemLoader(String... arguments) throws IOException {
    return jvm()
        .options(
            "-Djava.system.class.loader=ferroloader.SystemLoader",
            "-Xshare:off",
            "--enable-native-access=ALL-UNNAMED")
        .run(arguments);
  }

  private Outcome runsAsWithoutIt(Jar program) throws IOException {
    program.writeTo(folder.resolve("app.jar"));
    Outcome outcome = underSystemLoader(COMMAND);
    assertEquals(java(COMMAND), outcome);
    return outcome.assertSuccess();
  }

  @Test
  void startsTheEngineAndLeavesTheClassPathToTheJdksLoader() throws IOException {
    EngineTest.standIns().writeTo(folder.resolve("app.jar"));
    setup = EngineTest::openLoaders;

    assertEquals(EngineTest.ALL_SERVED, underSystemLoader(COMMAND).assertSuccess().lines());
  }

  @Test
  void jdkFindsTheProgramsProviders() throws IOException {
    setup = Providers::configure;

    assertEquals(Providers.FOUND, runsAsWithoutIt(Providers.jar()).lines());
  }

  @Test
  void findsEachResourceOnceAndInOrder() throws IOException {
    new Jar().manifest().add("r.txt", "").writeTo(folder.resolve("lib/a.jar"));

    runsAsWithoutIt(
        program("System.out.println(Collections.list(ClassLoader.getSystemResources(\"r.txt\")));")
            .add("r.txt", ""));
  }

  @Test
  void jdkServicesRemainAndTheProgramsAreFoundOnce() throws IOException {
    Jar program =
        program(
            """
            System.out.println(javax.tools.ToolProvider.getSystemJavaCompiler().name());
            System.out.println(java.util.random.RandomGenerator.of("L64X128MixRandom").getClass());
            System.out.println(java.util.spi.ToolProvider.findFirst("jar").isPresent());
            System.out.println(java.nio.file.spi.FileSystemProvider.installedProviders().size());
            System.out.println(System.getLogger("app").getName());
            for (Runnable service : ServiceLoader.load(Runnable.class)) {
              System.out.println(service.toString() + (service.getClass().getClassLoader() == Main.class.getClassLoader()));
            }
            """);

    runsAsWithoutIt(
        program.addClass("p.A", "a").add("META-INF/services/java.lang.Runnable", "p.A"));
  }

  @Test
  void agentAndProgramShareTheAgentsClasses() throws IOException {
    Javac.compile(
            """
            public class Agent {
              public static String options;
              public static void premain(String given) { options = given; }
            }
            """)
        .manifest("Premain-Class: Agent")
        .add("r.txt", "")
        .writeTo(folder.resolve("agent.jar"));
    setup = jvm -> jvm.options("-javaagent:agent.jar=started");

    Outcome outcome =
        runsAsWithoutIt(
            program(
                """
                System.out.println(Class.forName("Agent").getField("options").get(null));
                System.out.println(Collections.list(ClassLoader.getSystemResources("r.txt")));
                """));

    assertEquals("started", outcome.lines().get(0));
  }

  @Test
  void startsTheAgentOfAnExecutableJar() throws IOException {
    Files.copy(Jvm.productJar(), folder.resolve("ferroloader.jar"));
    Javac.compile(
            """
            public class App {
              static String state = "no agent";
              public static void agentmain(String options) { state = "agent started"; }
              public static void main(String[] args) { System.out.print(state); }
            }
            """)
        .manifest("Main-Class: App", "Launcher-Agent-Class: App", "Class-Path: ferroloader.jar")
        .writeTo(folder.resolve("app.jar"));

    assertEquals(new Outcome(0, "agent started", ""), underSystemLoader("-jar", "app.jar"));
  }

  @Test
  void servesTheClassPathOfASourceFile() throws IOException {
    Files.writeString(
        folder.resolve("Script.java"),
        """
        class Script {
          public static void main(String[] args) {
            System.out.print(lib.A.class.getClassLoader().getName());
          }
        }
        """);
    Path library = new Jar().addClass("lib.A", "").writeTo(folder.resolve("a.jar"));
    setup = jvm -> jvm.classPath(library, Jvm.productJar());

    assertEquals(new Outcome(0, "app", ""), underSystemLoader("Script.java"));
  }

  @Test
  void missingMainClassIsReportedAsWithoutIt() throws IOException {
    assertEquals(java(COMMAND), underSystemLoader(COMMAND));
  }
}
