package ferroloader.launching;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import ferroloader.support.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.io.TempDir;

/** Runs one command line under the real {@code java} and through the product. */
public abstract class Launches {
  static final List<Way> EVERY_WAY = List.of(Way.values());

  /** Prints what a program can see of how it was started. */
  private static final String REPORT =
      """
      ClassLoader loader = Main.class.getClassLoader();
      System.out.println("arguments " + List.of(args));
      System.out.println("command " + System.getProperty("sun.java.command"));
      for (String element : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        System.out.println("element " + element);
      }
      System.out.println("loader " + loader.getName() + (loader == ClassLoader.getSystemClassLoader()));
      System.out.println("context " + (Thread.currentThread().getContextClassLoader() == loader));
      System.out.println("source " + Main.class.getProtectionDomain().getCodeSource().getLocation());
      System.out.println("version " + Main.class.getPackage().getImplementationVersion());
      for (String name : List.of("r.txt", "META-INF/MANIFEST.MF")) {
        System.out.println("first " + loader.getResource(name));
        Collections.list(loader.getResources(name)).forEach(System.out::println);
      }
      """;

  @TempDir protected Path folder;

  /** Applied to both JVMs. */
  protected UnaryOperator<Jvm> setup = jvm -> jvm;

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

  protected static Jar read(Path file) throws IOException {
    Jar jar = new Jar();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        jar.add(entry.getName(), Resources.bytes(zip.getInputStream(entry)));
      }
    }
    return jar;
  }

  protected static void assertContains(String part, String text) {
    assertTrue(text.contains(part), () -> "no \"" + part + "\" in:\n" + text);
  }

  protected Jvm jvm() {
    return setup.apply(Jvm.current().directory(folder));
  }

  protected Outcome java(String... arguments) throws IOException {
    return jvm().run(arguments);
  }

  protected Outcome launcher(String... arguments) throws IOException {
    return Way.LAUNCHER.run(jvm(), arguments);
  }

  /** Both end with the same exit code and print the same on both streams. */
  protected Outcome assertSameAsJava(String... arguments) throws IOException {
    return assertSameAsJava(List.of(Way.LAUNCHER), arguments);
  }

  Outcome assertSameAsJava(List<Way> ways, String... arguments) throws IOException {
    Outcome expected = withoutFrames(java(arguments));
    for (Way way : ways) {
      assertEquals(expected, withoutFrames(way.run(jvm(), arguments)), way.name());
    }
    return expected;
  }

  /** Both fail alike, and name the problem with {@code text}. */
  void assertFailsLikeJava(String text, String... arguments) throws IOException {
    Outcome outcome = assertSameAsJava(arguments);
    assertContains(text, outcome.stderr());
    assertEquals(1, outcome.exitCode());
  }

  /** Stack traces have the product's frames too. */
  protected static Outcome withoutFrames(Outcome outcome) {
    String stderr = outcome.stderr().replaceAll("(?m)^\\t+(at |\\.\\.\\. ).*\\R", "");
    return new Outcome(outcome.exitCode(), outcome.stdout(), stderr);
  }
}
