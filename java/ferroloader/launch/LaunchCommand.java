package ferroloader.launch;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The launcher's arguments: the part of {@code java}'s syntax that says what to run. */
final class LaunchCommand {
  private static final String CLASS_PATH_ASSIGNMENT = "--class-path=";
  private static final String USAGE =
      """
      Usage: java [JVM options] -jar ferroloader.jar [-cp PATH] MAIN_CLASS [arguments]
         or  java [JVM options] -jar ferroloader.jar -jar APPLICATION [arguments]
         or  java -jar ferroloader.jar --agent FOLDER\
      """;

  /** Whether {@link #target} names a jar, which overrides the class path, or a class. */
  final boolean isJar;

  final String target;
  final String[] arguments;
  private final @Nullable String classPath;

  LaunchCommand(String[] words) throws LaunchException {
    boolean jar = false;
    String path = null;
    int next = 0;
    while (next < words.length && words[next].startsWith("-")) {
      String option = words[next++];
      if (option.equals("-jar")) {
        jar = true;
      } else if (option.startsWith(CLASS_PATH_ASSIGNMENT)) {
        path = option.substring(CLASS_PATH_ASSIGNMENT.length());
      } else if (!isClassPathOption(option)) {
        throw misuse("Unrecognized option: " + option);
      } else if (next == words.length) {
        throw misuse("Error: " + option + " requires class path specification");
      } else {
        path = words[next++];
      }
    }
    if (next == words.length) {
      throw misuse(jar ? "Error: -jar requires jar file specification" : "Error: no main class");
    }
    isJar = jar;
    classPath = path;
    target = words[next];
    arguments = Arrays.copyOfRange(words, next + 1, words.length);
  }

  String classPath() {
    return classPath != null
        ? classPath
        : Objects.requireNonNullElse(System.getenv("CLASSPATH"), ".");
  }

  private static boolean isClassPathOption(String option) {
    return option.equals("-cp") || option.equals("-classpath") || option.equals("--class-path");
  }

  private static LaunchException misuse(String problem) {
    return new LaunchException(problem + "\n" + USAGE);
  }

  /** The target and its arguments, as {@code sun.java.command} shows them. */
  @Override
  public String toString() {
    return arguments.length == 0 ? target : target + " " + String.join(" ", arguments);
  }
}
