package bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The harness's arguments. */
record Options(List<String> patterns, Map<String, String> named) {
  static final String USAGE =
      """
      Usage: bench [ROW...] [OPTION...]
        ROW              a row's name or a pattern, as in load or 'start-.*'; the default is the main rows
        --all            the main rows and all the others
        --jdk N          run on this release only
        --rounds N       run each side N times, instead of for the row's share of the time
        --jar FILE       measure this ferroloader.jar
        --baseline FILE  measure this one too, on the rows that it can run
        --cache FOLDER   keep class lists, archives and other prepared files here
        --list           print the rows' names
        --commands       prepare the rows and print their commands, to run under a profiler
        --docs           rewrite the figures in docs/performance.md and docs/performance.svg
      """;

  private static final List<String> WITH_VALUE =
      List.of("--jdk", "--rounds", "--jar", "--baseline", "--cache");

  static Options parse(List<String> arguments) {
    Options options = new Options(new ArrayList<>(), new HashMap<>());
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      if (WITH_VALUE.contains(argument) && rest.hasNext()) {
        options.named.put(argument, rest.next());
      } else if (List.of("--all", "--list", "--commands", "--docs", "--help").contains(argument)) {
        options.named.put(argument, "");
      } else if (Rows.all().stream().anyMatch(row -> row.id().matches(argument))) {
        options.patterns.add(argument);
      } else {
        throw new IllegalArgumentException(argument + " is neither a row nor a complete option");
      }
    }
    return options;
  }

  boolean has(String option) {
    return named.containsKey(option);
  }

  Optional<Path> path(String option) {
    return Optional.ofNullable(named.get(option)).map(text -> Path.of(text).toAbsolutePath());
  }

  Optional<Integer> number(String option) {
    return Optional.ofNullable(named.get(option)).map(Integer::valueOf);
  }

  List<Row> rows() {
    if (patterns.isEmpty()) {
      return has("--all") ? Rows.all() : Rows.MAIN;
    }
    return Rows.all().stream()
        .filter(row -> patterns.stream().anyMatch(row.id()::matches))
        .toList();
  }
}
