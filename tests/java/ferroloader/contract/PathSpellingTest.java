package ferroloader.contract;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.LoaderKind.sameOutput;
import static ferroloader.support.Resources.texts;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Settings of the JVM that decide which file a path stands for. */
class PathSpellingTest {
  @TempDir Path folder;

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs localedef")
  void namesBeyondAsciiAreFoundInALatin1Locale() throws IOException {
    String locale = "en_US.ISO-8859-1";
    String define = "localedef -i en_US -f ISO-8859-1 " + folder.resolve(locale);
    assumeTrue(
        Outcome.of(new ProcessBuilder("sh", "-c", define)).exitCode() == 0,
        "the sources of the locale are not installed");
    Jvm jvm = Jvm.current().environment("LOCPATH", folder.toString()).environment("LC_ALL", locale);
    assertEquals(
        List.of("ISO-8859-1", "[jar, linked, classes]", "classes", "jar", "[jar, linked, classes]"),
        sameOutput(jvm, InLatin1.class, folder));
  }

  static final class InLatin1 {
    public static void main(String[] arguments) throws Exception {
      System.out.println(System.getProperty("sun.jnu.encoding"));
      Path home = Path.of(arguments[1], "café");
      Path jar = content("jar").manifest("Class-Path: ü.jar").writeTo(home.resolve("é.jar"));
      content("linked").writeTo(home.resolve("ü.jar"));
      Path classes =
          content("classes").addClass("ñ.B", "classes").writeDirectory(home.resolve("à"));
      // Path.toUri() escapes the locale's bytes, which the JDK's own loader cannot read back.
      URL[] urls = {jar.toFile().toURI().toURL(), classes.toFile().toURI().toURL()};
      boolean isOurs = LoaderKind.valueOf(arguments[0]) == LoaderKind.OURS;
      ClassLoader loader = isOurs ? new NativeClassLoader(urls) : new URLClassLoader(urls);
      System.out.println(texts(loader, "ö.txt"));
      System.out.println(tagOf(loader.loadClass("ñ.B")));
      System.out.println(tagOf(loader.loadClass("p.A")));
      ClassLoader built = isOurs ? NativeClassLoader.builder().add(jar, classes).build() : loader;
      System.out.println(texts(built, "ö.txt"));
    }

    private static Jar content(String tag) {
      return marker(tag).add("ö.txt", tag);
    }
  }

  @Test
  void relativePathsAreReadAsTheJdkDoesWhenUserDirIsNotTheWorkingDirectory() throws IOException {
    for (String place : List.of("working", "user")) {
      marker(place).writeTo(folder.resolve(place + "/a.jar"));
      // Its own file: the JDK would take a relative one for the user's copy if that is open.
      marker(place).writeTo(folder.resolve(place + "/b.jar"));
      marker(place).writeDirectory(folder.resolve(place + "/classes"));
    }
    marker("only").writeTo(folder.resolve("user/lib/only.jar"));
    Jvm jvm =
        Jvm.current()
            .directory(folder.resolve("working"))
            .options("-Duser.dir=" + folder.resolve("user"));
    assertEquals("[user, user, only]", sameOutput(jvm, Relative.class).get(0));
  }

  static final class Relative {
    public static void main(String[] arguments) throws Exception {
      boolean isOurs = LoaderKind.valueOf(arguments[0]) == LoaderKind.OURS;
      Path[] paths = {Path.of("a.jar"), Path.of("classes"), Path.of("lib/only.jar")};
      LoaderBuilder builder =
          NativeClassLoader.builder()
              .add(paths[0])
              .addClassPath("classes")
              .addJarsIn(Path.of("lib"));
      System.out.println(texts(isOurs ? builder.build() : LoaderKind.JDK.on(paths), "r.txt"));
      for (String text : List.of("file:b.jar", "file:classes/", "file:lib/only.jar")) {
        URL[] urls = {Probe.parse(text)};
        ClassLoader loader = isOurs ? new NativeClassLoader(urls) : new URLClassLoader(urls);
        System.out.println(text + " " + Descriptions.attempt(() -> tagOf(loader.loadClass("p.A"))));
      }
    }
  }
}
