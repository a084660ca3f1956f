package ferroloader.launching;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunningProgramTest extends Launches {
  private static final String[] COMMAND = {"-cp", "app.jar", "app.Main"};

  private Outcome runsAsUnderJava(String statements) throws IOException {
    program(statements).addClass("app.Late", "late").writeTo(folder.resolve("app.jar"));
    return assertSameAsJava(EVERY_WAY, COMMAND);
  }

  @Test
  void exitCodeIsThePrograms() throws IOException {
    assertEquals(42, runsAsUnderJava("System.exit(42);").exitCode());
  }

  @Test
  void uncaughtExceptionIsReportedUnwrapped() throws IOException {
    program("throw new IOException(\"full\");").writeTo(folder.resolve("app.jar"));

    assertFailsLikeJava("Exception in thread \"main\" java.io.IOException: full", COMMAND);
  }

  @Test
  void uncaughtExceptionReachesTheProgramsHandler() throws IOException {
    Outcome outcome =
        runsAsUnderJava(
            """
            Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.print(e));
            throw new Error("mine");
            """);

    assertEquals(new Outcome(1, "java.lang.Error: mine", ""), outcome);
  }

  @Test
  void threadsAndHooksStillLoadClassesAfterMainReturns() throws IOException {
    Outcome outcome =
        runsAsUnderJava(
            """
            Thread main = Thread.currentThread();
            class Hook extends Thread {
              public void run() { System.out.println(new Object() {}.getClass().getName()); }
            }
            Runtime.getRuntime().addShutdownHook(new Hook());
            new Thread(() -> {
              try {
                main.join();
                System.out.println(Thread.currentThread().getContextClassLoader().loadClass("app.Late"));
              } catch (Exception e) {
                throw new AssertionError(e);
              }
            }).start();
            """);

    assertEquals(List.of("class app.Late", "app.Main$1Hook$1"), outcome.lines());
  }

  @Test
  void jdkServicesRemain() throws IOException {
    runsAsUnderJava(
            """
            System.out.println(javax.tools.ToolProvider.getSystemJavaCompiler().name());
            System.out.println(java.util.random.RandomGenerator.of("L64X128MixRandom").getClass());
            System.out.println(ServiceLoader.load(java.util.spi.ToolProvider.class).stream().count());
            System.out.println(Class.forName("com.sun.source.tree.Tree"));
            """)
        .assertSuccess();
  }

  @Test
  void jdkFindsTheProgramsProviders() throws IOException {
    Providers.jar().writeTo(folder.resolve("app.jar"));
    setup = Providers::configure;

    assertEquals(Providers.FOUND, assertSameAsJava(EVERY_WAY, COMMAND).assertSuccess().lines());
  }

  @Test
  void productsOwnClassesAndResourcesAreOutOfSight() throws IOException {
    program(
            """
            for (String name : List.of("ferroloader/NativeClassLoader.class", "ferroloader/", "META-INF/MANIFEST.MF")) {
              System.out.println(Collections.list(ClassLoader.getSystemResources(name)));
            }
            for (String name : List.of("NativeClassLoader", "SystemLoader")) {
              try {
                System.out.println(Class.forName("ferroloader." + name));
              } catch (ClassNotFoundException e) {
                System.out.println(e);
              }
            }
            """)
        .writeTo(folder.resolve("app.jar"));

    assertSameAsJava(List.of(Way.LAUNCHER, Way.NATIVE_AGENT), COMMAND).assertSuccess();
  }

  @Test
  void assertionsFollowTheJvmsFlag() throws IOException {
    setup = jvm -> jvm.options("-ea");

    assertEquals(
        "true", runsAsUnderJava("System.out.print(Main.class.desiredAssertionStatus());").stdout());
  }

  @Test
  void anotherAgentsJarFollowsTheProgramsOwn() throws IOException {
    Javac.compile(
            """
            public class Agent {
              public static String options;
              public static void premain(String given) { options = given; }
            }
            """)
        .manifest("Premain-Class: Agent")
        .addClass("app.Late", "agent's")
        .add("r.txt", "")
        .writeTo(folder.resolve("agent.jar"));
    setup = jvm -> jvm.options("-javaagent:" + folder.resolve("agent.jar") + "=started");

    Outcome outcome =
        runsAsUnderJava(
            """
            System.out.println(Class.forName("app.Late").getConstructor().newInstance());
            System.out.println(Class.forName("Agent").getField("options").get(null));
            System.out.println(Main.class.getResource("/r.txt"));
            """);

    assertEquals(List.of("late", "started"), outcome.lines().subList(0, 2));
  }

  @Test
  void missingSuperclassIsNamed() throws IOException {
    new Jar().addClass("app.Main", "", "app.Base").writeTo(folder.resolve("app.jar"));

    assertFailsLikeJava("NoClassDefFoundError: app/Base", COMMAND);
  }

  @Test
  void malformedMainClassIsNamed() throws IOException {
    new Jar().add("app/Main.class", "not a class file").writeTo(folder.resolve("app.jar"));

    assertFailsLikeJava("LinkageError occurred while loading main class app.Main", COMMAND);
  }
}
