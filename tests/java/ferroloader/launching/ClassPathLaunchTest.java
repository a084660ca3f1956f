package ferroloader.launching;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import ferroloader.support.Jar;
import ferroloader.support.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassPathLaunchTest extends Launches {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "classes",
        "data.jar:classes/",
        ":classes",
        "classes::data.jar:",
        "missing.jar:missing/*:classes:data.jar:data.jar",
        "lib/*:./lib/../classes",
        "*:classes",
        "empty/*:lib/*.jar:classes",
        "odd name #1 100%:classes"
      })
  void readsAClassPathAsJavaDoes(String classPath) throws IOException {
    Jar data = new Jar().add("r.txt", "");
    report().writeDirectory(folder.resolve("classes"));
    data.writeDirectory(folder);
    data.writeDirectory(folder.resolve("odd name #1 100%"));
    data.writeTo(folder.resolve("data.jar"));
    data.writeTo(folder.resolve("lib/only.jar"));
    Files.createDirectory(folder.resolve("empty"));

    assertSameAsJava(
            List.of(Way.LAUNCHER, Way.NATIVE_AGENT),
            "-cp",
            classPath.replace(":", File.pathSeparator),
            "app.Main")
        .assertSuccess();
  }

  @Test
  void wildcardTakesTheSameJarsInTheSameOrder() throws IOException {
    report().writeTo(folder.resolve("lib/app.jar"));
    for (String name : List.of("b.jar", "C.JAR", ".hidden.jar", "d.zip", "e.Jar", "sub/f.jar")) {
      new Jar().manifest().writeTo(folder.resolve("lib").resolve(name));
    }

    assertSameAsJava("-cp", "lib/*", "app.Main").assertSuccess();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-classpath app.jar app.Main",
        "--class-path app.jar app/Main",
        "--class-path=app.jar app.Main",
        "-cp missing.jar -cp app.jar app.Main",
        "-cp app.jar app.Main -cp x -jar @y * --help"
      })
  void acceptsTheSameSpellings(String command) throws IOException {
    assumeFalse(
        OS.WINDOWS.isCurrentOs() && command.contains("*"),
        "under the launcher, sun.java.command shows the files that java.exe has put in its place");
    report().writeTo(folder.resolve("app.jar"));

    assertSameAsJava(command.split(" ")).assertSuccess();
  }

  @Test
  void defaultsToTheClasspathVariable() throws IOException {
    report().writeTo(folder.resolve("lib/app.jar"));
    setup = jvm -> jvm.environment("CLASSPATH", "lib/*");

    assertSameAsJava("app.Main").assertSuccess();
  }

  @Test
  void defaultsToTheWorkingDirectory() throws IOException {
    report().writeDirectory(folder);

    assertSameAsJava("app.Main", "", "two words").assertSuccess();
  }

  @Test
  void reportsAMissingMainClassInJavasWords() throws IOException {
    assertEquals(1, assertSameAsJava("-cp", ".", "app.Missing").exitCode());
  }

  @Test
  void passesOverADamagedJar() throws IOException {
    Files.writeString(folder.resolve("broken.jar"), "not a zip file");
    report().writeTo(folder.resolve("app.jar"));

    assertSameAsJava("-cp", "broken.jar" + File.pathSeparator + "app.jar", "app.Main")
        .assertSuccess();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-cp", "-jar", "--frobnicate"})
  void answersAWrongCommandWithItsUsage(String option) throws IOException {
    Outcome outcome = launcher(option);

    assertEquals(1, outcome.exitCode());
    assertEquals(java(option).stderr().lines().findFirst(), outcome.stderr().lines().findFirst());
    assertContains("Usage: java [JVM options] -jar ferroloader.jar", outcome.stderr());
    assertFalse(outcome.stderr().contains("Exception"), outcome.stderr());
  }
}
