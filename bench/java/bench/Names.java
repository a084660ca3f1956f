package bench;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A list of names to ask a loader for, derived from an input's start-up classes. */
enum Names {
  NONE,
  CLASSES,
  FILES,
  SOME_FILES,
  ONE_ABSENT,
  ABSENT,
  SOME_ABSENT,
  LARGE_ENTRY,
  SERVICE,
  PROGRAM;

  private static final int SOME = 1000;

  List<String> of(Input input, List<String> classes) {
    return switch (this) {
      case NONE -> List.of();
      case CLASSES -> classes;
      case FILES -> classes.stream().map(name -> name.replace('.', '/') + ".class").toList();
      case SOME_FILES -> spaced(FILES.of(input, classes), SOME);
      case ONE_ABSENT -> spaced(ABSENT.of(input, classes), 1);
      case ABSENT -> IntStream.range(0, classes.size()).mapToObj(i -> absent(classes, i)).toList();
      case SOME_ABSENT -> ABSENT.of(input, spaced(classes, SOME));
      case LARGE_ENTRY -> List.of(StoredJar.ENTRY);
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
