package ferroloader.launching;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;

/** Runs one command line under the real {@code java} and under the launcher. */
abstract class Launches {
  /** Prints what a program can see of how it was started. */
  private static final String REPORT =
      """
      ClassLoader loader = Main.class.getClassLoader();
      System.out.println("arguments " + List.of(args));
      System.out.println("command " + System.getProperty("sun.java.command"));
      for (String element : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        System.out.println("element " + element);
      }
      System.out.println("context " + (Thread.currentThread().getContextClassLoader() == loader));
      System.out.println("source " + Main.class.getProtectionDomain().getCodeSource().getLocation());
      System.out.println("version " + Main.class.getPackage().getImplementationVersion());
      for (String name : List.of("r.txt", "META-INF/MANIFEST.MF")) {
        System.out.println("first " + loader.getResource(name));
        Collections.list(loader.getResources(name)).forEach(System.out::println);
      }
      """;

  @TempDir Path folder;

  /** Applied to both JVMs. */
  UnaryOperator<Jvm> setup = jvm -> jvm;

  /** The class {@code app.Main} with these statements in its {@code main}. */
  static Jar program(String statements) throws IOException {
    return Javac.compile(
        """
        package app;
        import java.io.*;
        import java.util.*;
        public class Main {
          public static void main(String[] args) throws Throwable { %s }
        }
        """
            .formatted(statements));
  }

  static Jar report() throws IOException {
    return program(REPORT);
  }

  static void assertContains(String part, String text) {
    assertTrue(text.contains(part), () -> "no \"" + part + "\" in:\n" + text);
  }

  Jvm jvm() {
    return setup.apply(Jvm.current().directory(folder));
  }

  Outcome java(String... arguments) throws IOException {
    return jvm().run(arguments);
  }

  Outcome launcher(String... arguments) throws IOException {
    return jvm().options("-jar", Jvm.productJar().toString()).run(arguments);
  }

  /** Both end with the same exit code and print the same on both streams. */
  Outcome assertSameAsJava(String... arguments) throws IOException {
    Outcome launched = launcher(arguments);
    assertEquals(java(arguments), launched);
    return launched;
  }

  /** Both fail with the same exit code, and both name the problem with {@code text}. */
  Outcome assertFailsLikeJava(String text, String... arguments) throws IOException {
    Outcome expected = java(arguments);
    Outcome launched = launcher(arguments);
    assertContains(text, expected.stderr());
    assertContains(text, launched.stderr());
    assertEquals(1, expected.exitCode());
    assertEquals(1, launched.exitCode());
    assertEquals(expected.stdout(), launched.stdout());
    return launched;
  }
}
