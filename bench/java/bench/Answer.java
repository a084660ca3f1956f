package bench;

import bench.probe.Probe;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reduces a run's output to what every side must agree on. */
final class Answer {
  private static final Pattern ELEMENT = Pattern.compile("\"element\":\"([^\"]*)\"");
  private static final Pattern CLASSES = Pattern.compile("\"classes\":\\[([^]]*)]");
  private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");

  private Answer() {}

  static List<String> of(Trial trial, String output) {
    boolean conflicts = trial.work() == Work.CONFLICTS;
    Stream<String> lines;
    if (trial.side() != Side.CLI) {
      lines = output.lines().filter(line -> !describesTheRun(line));
    } else if (conflicts) {
      lines = matches(CLASSES, output).flatMap(array -> matches(QUOTED, array));
    } else {
      lines = matches(ELEMENT, output);
    }
    return (conflicts ? lines.sorted() : lines).toList();
  }

  private static Stream<String> matches(Pattern pattern, String json) {
    return pattern.matcher(json).results().map(match -> match.group(1));
  }

  private static boolean describesTheRun(String line) {
    return line.startsWith(Probe.MEASURED) || line.startsWith("loader: ");
  }
}
