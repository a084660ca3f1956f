package bench;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A list of names to ask a loader for, derived from an input's start-up classes. */
enum Names {
  NONE,
  CLASSES,
  UNSIGNED_CLASSES,
  FILES,
  UNSIGNED_FILES,
  SOME_FILES,
  ONE_ABSENT,
  ABSENT,
  SOME_ABSENT,
  SERVICE,
  PROGRAM;

  private static final int SOME = 1000;

  /** The packages of the two signed jars that Spark's query reads, both Janino's. */
  private static final Pattern SIGNED =
      Pattern.compile("org\\.codehaus\\.(janino|commons\\.compiler)\\.");

  List<String> of(Input input, List<String> classes) {
    return switch (this) {
      case NONE -> List.of();
      case CLASSES -> classes;
      case FILES -> classes.stream().map(name -> name.replace('.', '/') + ".class").toList();
      case UNSIGNED_CLASSES ->
          classes.stream().filter(name -> !SIGNED.matcher(name).lookingAt()).toList();
      case UNSIGNED_FILES -> FILES.of(input, UNSIGNED_CLASSES.of(input, classes));
      case SOME_FILES -> spaced(FILES.of(input, classes), SOME);
      case ONE_ABSENT -> spaced(ABSENT.of(input, classes), 1);
      case ABSENT -> IntStream.range(0, classes.size()).mapToObj(i -> absent(classes, i)).toList();
      case SOME_ABSENT -> ABSENT.of(input, spaced(classes, SOME));
      case SERVICE -> List.of(Objects.requireNonNull(input.service));
      case PROGRAM -> List.of(Objects.requireNonNull(input.program));
    };
  }

  /** By turns: in a package that exists, as bean introspection asks, and in one that does not. */
  private static String absent(List<String> classes, int index) {
    return index % 2 == 0 ? classes.get(index) + "BeanInfo" : "relocated." + classes.get(index);
  }

  static List<String> spaced(List<String> names, int most) {
    int count = Math.min(most, names.size());
    return IntStream.range(0, count)
        .mapToObj(i -> names.get((int) ((long) i * names.size() / count)))
        .toList();
  }
}
