package ferroloader.contract;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.LoaderKind.sameOutput;
import static ferroloader.support.Resources.text;
import static ferroloader.support.Resources.texts;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import ferroloader.support.Signer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One program on each loader, under a security manager that is there at first or comes later. */
@EnabledForJreRange(max = JRE.JAVA_23)
class SecurityManagerTest {
  private static final String PLUGIN =
      """
      package plugin;

      public class Plugin implements java.util.concurrent.Callable<Object> {
        public Object call() {
          ClassLoader loader = Plugin.class.getClassLoader();
          return new Helper().getClass().getName()
              + ", own resource: " + (loader.getResourceAsStream("own.txt") != null)
              + ", another jar's: " + (loader.getResourceAsStream("r.txt") != null)
              + ", its URL: " + (loader.getResource("r.txt") != null);
        }
      }

      class Helper {}
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void writeClassPath() throws IOException {
    marker("jar").writeTo(folder.resolve("data/a.jar"));
    new Jar()
        .addClass("d.B", "directory")
        .add("r.txt", "d")
        .writeDirectory(folder.resolve("data/d"));
    Signer.FIRST.sign(new Jar().addClass("s.C", "signed")).writeTo(folder.resolve("data/s.jar"));
    Javac.compile(PLUGIN).add("own.txt", "").writeTo(folder.resolve("data/plugin.jar"));
  }

  @ParameterizedTest(name = "installed later: {0}")
  @ValueSource(booleans = {false, true})
  void codeThatMayOnlyMakeLoadersAndReadTheirFilesIsServed(boolean later) throws IOException {
    String policy =
        """
        grant {
          permission java.lang.RuntimePermission "createClassLoader";
          permission java.lang.RuntimePermission "closeClassLoader";
          permission java.io.FilePermission "${user.dir}${/}data${/}-", "read";
          permission java.io.FilePermission "${user.dir}${/}data", "read";
        };
        """;
    assertEquals("jar directory signed", compare(policy, later).get(0));
  }

  @ParameterizedTest(name = "installed later: {0}")
  @ValueSource(booleans = {false, true})
  void pluginWithoutPermissionsSeesOnlyItsOwnJar(boolean later) throws IOException {
    String policy =
        Jvm.testClassPath().stream()
            .map(Path::toUri)
            .map("grant codeBase \"%s\" { permission java.security.AllPermission; };"::formatted)
            .collect(Collectors.joining("\n"));
    assertEquals(
        "plugin.Helper, own resource: true, another jar's: false, its URL: false",
        compare(policy, later).get(2));
  }

  @Test
  void transformerIsNotPassedOverOnceAManagerIsInstalled() throws IOException {
    Path policy = folder.resolve("everything.policy");
    Files.writeString(policy, "grant { permission java.security.AllPermission; };");
    Jvm.current()
        .options("-Djava.security.manager=allow", "-Djava.security.policy=" + policy)
        .runMain(Transforming.class, folder.resolve("data/a.jar"))
        .assertSuccess();
  }

  static final class Transforming {
    @SuppressWarnings("removal")
    public static void main(String[] arguments) throws IOException {
      LoaderBuilder builder = NativeClassLoader.builder().add(Path.of(arguments[0]));
      ClassLoader loader = builder.transform((name, bytes) -> bytes).build();
      System.setSecurityManager(new SecurityManager());
      assertMentions(
          assertThrows(LinkageError.class, () -> loader.loadClass("p.A")), "security manager");
    }
  }

  private static List<String> compare(String policy, boolean later) throws IOException {
    Jvm jvm =
        Jvm.current()
            .allowFallback()
            .directory(folder)
            .options("-Djava.security.manager" + (later ? "=allow" : ""))
            .options(
                "-Djava.security.policy=" + Files.writeString(folder.resolve("policy"), policy));
    return sameOutput(jvm, Host.class, folder.toRealPath().resolve("data"));
  }

  static final class Host {
    @SuppressWarnings("removal")
    public static void main(String[] arguments) throws Exception {
      Path[] classPath =
          Stream.of("a.jar", "d", "s.jar", "plugin.jar")
              .map(Path.of(arguments[1])::resolve)
              .toArray(Path[]::new);
      try (var loader = LoaderKind.valueOf(arguments[0]).on(classPath)) {
        if (System.getSecurityManager() == null) {
          System.setSecurityManager(new SecurityManager());
        }
        List<String> tags = new ArrayList<>();
        for (String name : List.of("p.A", "d.B", "s.C")) {
          tags.add(tagOf(loader.loadClass(name)));
        }
        System.out.println(String.join(" ", tags));
        System.out.println(text(loader.getResourceAsStream("r.txt")) + texts(loader, "r.txt"));
        Object plugin = loader.loadClass("plugin.Plugin").getConstructor().newInstance();
        System.out.println(((Callable<?>) plugin).call());
        System.out.println(Class.forName("p.A", false, loader).getSigners() == null);
        assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Gone"));
      }
    }
  }
}
