package ferroloader.applications;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What {@code gradle applications} builds, and how to compare two runs of it. */
public final class RealApplications {
  static final String BOOT_LOADER = "ferroloader.launch.BootLoader";

  private RealApplications() {}

  /** A file such as {@code boot-app.jar}. */
  public static Path file(String name) {
    return Path.of(System.getProperty("applications.dir"), name);
  }

  /** The class path of an application such as {@code spark}, its driver first. */
  public static List<Path> classPath(String application) throws IOException {
    String joined = Files.readString(file(application + ".classpath"));
    return Stream.of(joined.split(File.pathSeparator)).map(Path::of).toList();
  }

  /** The same class path in the syntax of {@code -cp}. */
  static String classPathOption(String application) throws IOException {
    return Jvm.join(classPath(application));
  }

  /** A driver's output, but for the line that names the class of its loader. */
  static List<String> withoutLoader(Outcome outcome) {
    return outcome.lines().stream().filter(line -> !line.startsWith("loader: ")).toList();
  }

  /** Fails with the lines that only one side has. */
  static void assertSameLines(List<String> expected, List<String> ours) {
    assertEquals(only(expected, ours), only(ours, expected));
    assertEquals(expected, ours);
  }

  private static String only(List<String> lines, List<String> others) {
    return String.join("\n", lines.stream().filter(line -> !others.contains(line)).toList());
  }
}
