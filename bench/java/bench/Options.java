package bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The harness's arguments. */
record Options(List<Pattern> filters, Map<String, String> named) {
  static final String USAGE =
      """
      Usage: bench [ROW...] [OPTION...]
        ROW         a pattern for the start of a row's id, as in load/spark or '.*/small'
        --jdk N     run on this release only
        --runs N    run each side N times; 0 only writes the report from the stored results
        --jar FILE  measure this ferroloader.jar
        --list      print the rows' ids
        --commands  print the rows' commands, to run under a profiler
        --docs      rewrite the results in docs/performance.md and docs/performance.svg
      """;

  static Options parse(List<String> arguments) {
    Options options = new Options(new ArrayList<>(), new HashMap<>());
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String argument = rest.next();
      if (List.of("--jdk", "--runs", "--jar").contains(argument) && rest.hasNext()) {
        options.named.put(argument, rest.next());
      } else if (List.of("--list", "--commands", "--docs", "--help").contains(argument)) {
        options.named.put(argument, "");
      } else if (argument.startsWith("-")) {
        throw new IllegalArgumentException("Unknown or incomplete option " + argument);
      } else {
        options.filters.add(Pattern.compile(argument));
      }
    }
    return options;
  }

  boolean has(String option) {
    return named.containsKey(option);
  }

  Optional<String> text(String option) {
    return Optional.ofNullable(named.get(option));
  }

  int number(String option, int otherwise) {
    return text(option).map(Integer::parseInt).orElse(otherwise);
  }

  /** The selected rows, each with the number of runs asked for. */
  List<Row> rows() {
    List<Row> rows = Rows.all().stream().filter(this::selects).toList();
    if (rows.isEmpty()) {
      throw new IllegalArgumentException("No row matches " + filters);
    }
    return rows.stream().map(row -> row.withRuns(number("--runs", row.runs()))).toList();
  }

  private boolean selects(Row row) {
    return filters.isEmpty() || filters.stream().anyMatch(it -> it.matcher(row.id()).lookingAt());
  }
}
