package ferroloader.launching;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.BootJar;
import ferroloader.support.Jar;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JarLaunchTest extends Launches {
  private static final String MAIN_CLASS = "Main-Class: app.Main";

  @Test
  void followsTheManifestOfTheFileBehindALinkAndIgnoresTheClassPath() throws IOException {
    Path jar =
        report()
            .manifest(
                "main-class: app.Main ",
                "Class-Path: lib/a%20b.jar missing.jar conf/",
                "Implementation-Version: 7")
            .writeTo(folder.resolve("installed/app.jar"));
    Jar data = new Jar().add("r.txt", "");
    data.writeTo(folder.resolve("installed/lib/a b.jar"));
    data.writeDirectory(folder.resolve("installed/conf"));
    data.writeTo(folder.resolve("ignored.jar"));
    Files.createSymbolicLink(folder.resolve("link.jar"), jar);

    Outcome outcome = assertSameAsJava("-cp", "ignored.jar", "-jar", "link.jar", "-jar", "x");

    assertContains("installed/conf/r.txt", outcome.assertSuccess().stdout());
  }

  @Test
  void startClassMeansNothingOutsideABootJar() throws IOException {
    report().manifest(MAIN_CLASS, "Start-Class: app.Other").writeTo(folder.resolve("app.jar"));

    assertSameAsJava("-jar", "app.jar").assertSuccess();
  }

  @Test
  void reportsAMissingJarInJavasWords() throws IOException {
    assertEquals(1, assertSameAsJava("-jar", "missing.jar").exitCode());
  }

  @Test
  void reportsAMissingMainClassHeaderInJavasWords() throws IOException {
    report().manifest().writeTo(folder.resolve("app.jar"));

    assertEquals(1, assertSameAsJava("-jar", "app.jar").exitCode());
  }

  @Test
  void reportsAFileThatIsNoJar() throws IOException {
    Files.writeString(folder.resolve("app.jar"), "<html>Not found</html>");

    assertFailsLikeJava("Error: Invalid or corrupt jarfile app.jar", "-jar", "app.jar");
  }

  @ParameterizedTest
  @CsvSource({"Add-Opens, --add-opens, isOpen", "Add-Exports, --add-exports, isExported"})
  void namesTheFlagForAccessThatTheManifestAsksFor(String header, String flag, String check)
      throws IOException {
    program(
            "System.out.print(Object.class.getModule().%s(\"sun.nio.ch\", Main.class.getModule()));"
                .formatted(check))
        .manifest(MAIN_CLASS, header + ": no.module/p java.base/sun.nio.ch  java.base/gone odd")
        .writeTo(folder.resolve("app.jar"));
    String grant = "java.base/sun.nio.ch=ALL-UNNAMED";

    Outcome warned = launcher("-jar", "app.jar").assertSuccess();
    assertEquals(
        List.of(
            "Warning: to apply the %s of app.jar, pass java %s %s".formatted(header, flag, grant)),
        warned.stderr().lines().toList());

    setup = jvm -> jvm.options(flag, grant);
    assertEquals(new Outcome(0, "true", ""), launcher("-jar", "app.jar"));
  }

  @Test
  void saysThatAnEmbeddedAgentIsNotStarted() throws IOException {
    program("")
        .manifest(MAIN_CLASS, "Launcher-Agent-Class: p.Agent")
        .writeTo(folder.resolve("a.jar"));

    assertContains("not started: p.Agent", launcher("-jar", "a.jar").assertSuccess().stderr());
  }

  @ParameterizedTest
  @ValueSource(strings = {"app.jar", "exploded"})
  void bootJarRunsItsStartClassAndSeesItsRoot(String application) throws IOException {
    Jar main =
        program(
            """
            System.out.println(Class.forName("lib.A").getConstructor().newInstance());
            for (var url : Collections.list(Main.class.getClassLoader().getResources("META-INF/r"))) {
              System.out.println(new String(url.openStream().readAllBytes()));
            }
            System.out.println(System.getProperty("java.class.path") + List.of(args));
            """);
    Jar fatJar =
        new BootJar()
            .classes(main.add("META-INF/r", "classes"))
            .library("a.jar", new Jar().addClass("lib.A", "nested").add("META-INF/r", "library"))
            .stored()
            .add("META-INF/r", "root");
    fatJar.writeTo(folder.resolve("app.jar"));
    fatJar.writeDirectory(folder.resolve("exploded"));

    Outcome outcome = launcher("-jar", application, "x").assertSuccess();

    assertEquals(
        List.of("nested", "classes", "root", "library", application + "[x]"), outcome.lines());
    assertEquals("", outcome.stderr());
  }
}
