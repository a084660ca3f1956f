package ferroloader.launch;

import java.io.File;
import java.util.Arrays;
import java.util.List;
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
        String wildcard = expandedWildcard(option, words[next]);
        path = wildcard != null ? wildcard : words[next];
        next += wildcard != null ? filesOf(wildcard).size() : 1;
      }
    }
    if (next >= words.length) {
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

  /**
   * On Windows, {@code java} replaces an unquoted {@code lib/*} among a program's arguments with
   * all the folder's files. Returns that wildcard, if {@code word} is the first of those.
   */
  private static @Nullable String expandedWildcard(String option, String word) {
    String typed = System.getProperty("sun.java.command", "");
    int start = typed.indexOf(" " + option + " ") + option.length() + 2;
    int end = typed.indexOf("* ", start);
    if (File.separatorChar != '\\' || end < 0 || typed.startsWith(word + " ", start)) {
      return null;
    }
    String wildcard = typed.substring(start, end + 1);
    return filesOf(wildcard).contains(new File(word).getName()) ? wildcard : null;
  }

  private static List<String> filesOf(String wildcard) {
    String[] names = new File(wildcard).getAbsoluteFile().getParentFile().list();
    return names == null ? List.of() : Arrays.asList(names);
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
