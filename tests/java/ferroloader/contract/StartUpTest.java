package ferroloader.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import ferroloader.support.Signer;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loading while the JVM is still choosing its system loader and its logging. */
@Tag("heavy")
class StartUpTest {
  private static final List<Class<?>> LOADERS =
      List.of(URLClassLoader.class, NativeClassLoader.class);

  private static final String CHOOSING_A_LOG_MANAGER =
      """
      package app;

      public class Main {
        public static class Manager extends java.util.logging.LogManager {}

        public static void main(String[] arguments) {
          System.setProperty("java.util.logging.manager", "app.Main$Manager");
          System.out.println(java.util.logging.LogManager.getLogManager().getClass().getName());
        }
      }
      """;

  private static final String WITH_A_LOGGER_FINDER =
      """
      package app;

      public class Main {
        public static class Finder extends System.LoggerFinder {
          public System.Logger getLogger(String name, Module module) {
            return (System.Logger) java.lang.reflect.Proxy.newProxyInstance(
                null, new Class<?>[] {System.Logger.class}, (logger, method, arguments) ->
                    method.getReturnType() == boolean.class ? (Object) false : "found");
          }
        }

        public static void main(String[] arguments) {
          System.out.println(System.LoggerFinder.getLoggerFinder().getClass().getName());
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void subclassServesAsTheSystemLoader() throws IOException {
    Jar program =
        Javac.compile(
            """
            package app;

            public class Main {
              public static void main(String[] arguments) throws Exception {
                ClassLoader system = ClassLoader.getSystemClassLoader();
                System.out.println(system.getClass().getName() + " " + (Main.class.getClassLoader() == system));
                System.out.println(system.getResource("r.txt").openStream().read());
                if (system instanceof ferroloader.NativeClassLoader ours && ours.stats().bytesRead() == 0) {
                  System.out.println("without the native library");
                }
              }
            }
            """);
    Path jar = program.add("r.txt", "a").writeTo(folder.resolve("app.jar"));
    for (Class<?> type : LOADERS) {
      assertEquals(List.of("Own true", "97"), underSystemLoader(type, jar), type.getName());
    }
  }

  @Test
  void mainOfASignedJarChoosesTheLogManager() throws IOException {
    assertPrintsInEveryWay("app.Main$Manager", Javac.compile(CHOOSING_A_LOG_MANAGER));
  }

  @Test
  void signedJarProvidesTheLoggerFinder() throws IOException {
    String services = "META-INF/services/java.lang.System$LoggerFinder";
    Jar program = Javac.compile(WITH_A_LOGGER_FINDER).add(services, "app.Main$Finder");
    assertPrintsInEveryWay("app.Main$Finder", program);
  }

  private void assertPrintsInEveryWay(String line, Jar program) throws IOException {
    Path jar = Signer.FIRST.sign(program).writeTo(folder.resolve("app.jar"));
    for (Class<?> type : LOADERS) {
      assertEquals(List.of(line), underSystemLoader(type, jar), type.getName());
    }
    for (Jvm jvm :
        List.of(
            Jvm.current(),
            Jvm.current().options("-jar", Jvm.productJar().toString()),
            Jvm.current()
                .options("-Djava.system.class.loader=ferroloader.SystemLoader", "-Xshare:off"))) {
      Outcome outcome = jvm.classPath(jar, Jvm.productJar()).run("app.Main");
      assertEquals(List.of(line), outcome.assertSuccess().lines(), outcome.stderr());
    }
  }

  /** Runs {@code Main} from a jar that only the system loader, a subclass of {@code type}, has. */
  private List<String> underSystemLoader(Class<?> type, Path jar) throws IOException {
    String source =
        """
        public class Own extends %s {
          public Own(ClassLoader parent) throws Exception {
            super(new java.net.URL[] {new java.net.URL("%s")}, parent);
          }
        }
        """;
    Jar own = Javac.compile(source.formatted(type.getName(), jar.toUri()));
    return Jvm.current()
        .options("-Djava.system.class.loader=Own", "-Xshare:off")
        .classPath(own.writeTo(folder.resolve("own.jar")), Jvm.productJar())
        .run("app.Main")
        .assertSuccess()
        .lines();
  }
}
