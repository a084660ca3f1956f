package ferroloader.launching;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Outcome;
import ferroloader.support.Signer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class JarLaunchTest extends Launches {
  private static final String MAIN_CLASS = "Main-Class: app.Main";

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "symbolic links need a privilege")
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

  @Test
  void grantsTheAccessThatTheManifestAsksFor() throws IOException {
    program(
            """
            Module base = Object.class.getModule();
            Module own = Main.class.getModule();
            for (String name : List.of("sun.nio.ch", "sun.security.x509", "jdk.internal.loader", "java.net")) {
              System.out.println(base.isOpen(name, own) + " " + base.isExported(name, own));
            }
            """)
        .manifest(
            MAIN_CLASS,
            "Add-Opens: no.module/p java.base/sun.nio.ch  java.base/gone odd",
            "Add-Exports: java.base/sun.security.x509")
        .writeTo(folder.resolve("app.jar"));

    assertEquals(
        List.of("true true", "false true", "false false", "false true"),
        assertSameAsJava(EVERY_WAY, "-jar", "app.jar").lines());
  }

  @Test
  void startsAnEmbeddedAgent() throws IOException {
    Javac.compile(
            """
            public class App {
              static String state = "no agent";
              public static void agentmain(String options, java.lang.instrument.Instrumentation tool) {
                state = "may retransform: " + tool.isRetransformClassesSupported();
              }
              public static void main(String[] args) { System.out.print(state); }
            }
            """)
        .manifest("Main-Class: App", "Launcher-Agent-Class: App", "Can-Retransform-Classes: true")
        .writeTo(folder.resolve("app.jar"));

    assertEquals("may retransform: true", assertSameAsJava(EVERY_WAY, "-jar", "app.jar").stdout());
  }

  @Test
  void verifiesASignedJarAndLetsItChooseItsLogManager() throws IOException {
    Jar signed =
        Signer.FIRST.sign(
            program(
                    """
                    System.setProperty("java.util.logging.manager", "Manager");
                    System.out.println(java.util.logging.LogManager.getLogManager().getClass());
                    System.out.println(Main.class.getSigners().length);
                    Class.forName("app.Late");
                    """)
                .addAll(
                    "",
                    Javac.compile("public class Manager extends java.util.logging.LogManager {}"))
                .addClass("app.Late", "signed")
                .manifest(MAIN_CLASS));
    signed.addClass("app.Late", "changed").writeTo(folder.resolve("app.jar"));

    Outcome outcome = assertSameAsJava(EVERY_WAY, "-jar", "app.jar");

    assertEquals(List.of("class Manager", "1"), outcome.lines());
    assertContains("digest error for app/Late.class", outcome.stderr());
  }

  @Test
  void runsAFolderByItsManifest() throws IOException {
    program("System.out.print(Main.class.getResource(\"Main.class\") + \" \" + List.of(args));")
        .manifest(MAIN_CLASS)
        .writeDirectory(folder.resolve("unpacked"));

    assertEquals(
        java("-cp", "unpacked", "app.Main", "x").assertSuccess(),
        launcher("-jar", "unpacked", "x"));
  }
}
