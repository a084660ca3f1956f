package bench;

import bench.probe.Probe;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reduces a run's output to what every side must agree on. */
final class Answer {
  private static final Pattern JAR = Pattern.compile("\"element\":\\s*\"([^\"]*)\"");
  private static final Pattern CLASS = Pattern.compile("\"className\":\\s*\"([^\"]*)\"");

  private Answer() {}

  static List<String> of(Trial trial, String output) {
    boolean conflicts = trial.work() == Work.CONFLICTS;
    Stream<String> lines =
        trial.side() == Side.CLI
            ? (conflicts ? CLASS : JAR).matcher(output).results().map(match -> match.group(1))
            : output.lines().filter(line -> !describesTheRun(line));
    return (conflicts ? lines.sorted() : lines).toList();
  }

  private static boolean describesTheRun(String line) {
    return line.startsWith(Probe.MEASURED) || line.startsWith("loader: ");
  }
}
