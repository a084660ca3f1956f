package ferroloader.applications.unloading;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.applications.RealApplications;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Pf4jSubclassTest {
  private static final String WORDS =
      "package words; public class Words { public static String hello() { return \"hello\"; } }";
  private static final String GREETER =
      """
      package greeter;
      public class Greeter extends org.pf4j.Plugin {
        public void start() { System.out.println("started"); }
        public void stop() { System.out.println("stopped"); }

        @org.pf4j.Extension
        public static class Greeting implements Runnable {
          public void run() { System.out.println(words.Words.hello() + " " + new library.Name()); }
        }
      }
      """;
  private static final String NAME =
      "package library; public class Name { public String toString() { return \"%s\"; } }";

  @ParameterizedTest
  @CsvSource({"theirs, org.pf4j.PluginClassLoader", "ours, drivers.Pf4jLoader"})
  void zippedPluginRunsWithItsOwnLibraryAndADependencyAndIsCollected(
      String side, String loaderClass, @TempDir Path folder) throws IOException {
    List<Path> classPath = new ArrayList<>(RealApplications.classPath("pf4j-subclass"));
    Path plugins = folder.resolve("plugins");
    Path words =
        Javac.compile(WORDS)
            .manifest("Plugin-Id: words", "Plugin-Version: 1.0.0")
            .writeTo(plugins.resolve("words.jar"));
    Path library = Javac.compile(NAME.formatted("plugin")).writeTo(folder.resolve("library.jar"));
    List<Path> compileAgainst = new ArrayList<>(classPath);
    compileAgainst.addAll(List.of(words, library));
    new Jar()
        .add(
            "plugin.properties",
            "plugin.id=greeter\n"
                + "plugin.version=1.0.0\n"
                + "plugin.class=greeter.Greeter\n"
                + "plugin.dependencies=words\n")
        .addAll("classes/", Javac.compile(compileAgainst, GREETER))
        .add("classes/META-INF/extensions.idx", "greeter.Greeter$Greeting\n")
        .add("lib/library.jar", Files.readAllBytes(library))
        .withDirectories()
        .writeTo(plugins.resolve("greeter.zip"));
    classPath.add(Javac.compile(NAME.formatted("host")).writeTo(folder.resolve("host.jar")));
    classPath.add(Jvm.productJar());

    String gone = "the loader has been collected";
    assertEquals(
        List.of("started", "hello plugin", loaderClass, "stopped", gone, gone),
        Jvm.current()
            .classPath(classPath.toArray(Path[]::new))
            .run("drivers.Pf4jHost", plugins.toString(), side)
            .assertSuccess()
            .lines());
  }
}
