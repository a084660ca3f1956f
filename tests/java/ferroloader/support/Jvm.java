package ferroloader.support;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Forks a JVM, with {@code -Dferroloader.native=required} unless told otherwise.
 *
 * <pre>{@code
 * Jvm.current().options("-Xmx64m").classPath(Jvm.productJar(), classes).run("Main", "argument");
 * }</pre>
 */
public final class Jvm {
  private static final String NATIVE_REQUIRED = "-Dferroloader.native=required";

  private final Path home;
  private final List<String> wrapper = new ArrayList<>();
  private final List<String> options = new ArrayList<>(List.of(NATIVE_REQUIRED));
  private final Map<String, String> environment = new HashMap<>();
  private Duration timeout = Outcome.DEFAULT_TIMEOUT;
  private File directory;

  private Jvm(Path home) {
    this.home = home;
  }

  /** The JDK that runs the tests. */
  public static Jvm current() {
    return new Jvm(Path.of(System.getProperty("java.home")));
  }

  /** The second JDK. Skips the test where none is installed. */
  public static Jvm second() {
    String home = System.getProperty("ferroloader.secondJdk", "");
    assumeFalse(home.isEmpty(), "no second JDK is installed");
    return new Jvm(Path.of(home));
  }

  /** The product's jar, with the native library inside. */
  public static Path productJar() {
    return Path.of(System.getProperty("ferroloader.jar"));
  }

  /** The class path of the running tests. */
  public static List<Path> testClassPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .toList();
  }

  /** Paths in the syntax of {@code -cp}. */
  public static String join(List<Path> classPath) {
    return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  /** The path of one of this JDK's programs, such as {@code jar}. */
  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  /** Adds options for the JVM. */
  public Jvm options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  /** Sets the class path. */
  public Jvm classPath(Path... paths) {
    return options("-cp", join(List.of(paths)));
  }

  /** Lets the product run without its native library, for tests of that fallback. */
  public Jvm allowFallback() {
    options.remove(NATIVE_REQUIRED);
    return this;
  }

  /** Sets an environment variable. */
  public Jvm environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Sets the working directory. */
  public Jvm directory(Path path) {
    directory = path.toFile();
    return this;
  }

  /** Sets the soft and hard limits on open files. Needs a POSIX shell. */
  public Jvm maxOpenFiles(int limit) {
    return ulimit("-n " + limit);
  }

  /** Caps heap and native memory together, touched or not. Needs Linux. */
  public Jvm maxMemoryMegabytes(int limit) {
    return ulimit("-d " + limit * 1024);
  }

  private Jvm ulimit(String setting) {
    wrapper.addAll(List.of("sh", "-c", "ulimit " + setting + " && exec \"$@\"", "sh"));
    return this;
  }

  /** Sets how long the JVM may run before the test fails. */
  public Jvm timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** The command, for a test that talks to the JVM while it runs. */
  public ProcessBuilder command(String... arguments) {
    List<String> words = new ArrayList<>(wrapper);
    words.add(tool("java"));
    words.addAll(options);
    words.addAll(List.of(arguments));
    ProcessBuilder command = new ProcessBuilder(words).directory(directory);
    // A JVM announces these on standard error, which tests compare.
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .forEach(command.environment()::remove);
    command.environment().putAll(environment);
    return command;
  }

  /** Runs {@code java} with the options and then these arguments. */
  public Outcome run(String... arguments) throws IOException {
    return Outcome.of(command(arguments), timeout);
  }

  /** Runs the {@code main} of a class among the tests, on their class path. */
  public Outcome runMain(Class<?> main, Object... arguments) throws IOException {
    Stream<String> launch = Stream.of("-cp", join(testClassPath()), main.getName());
    return run(
        Stream.concat(launch, Stream.of(arguments).map(String::valueOf)).toArray(String[]::new));
  }
}
