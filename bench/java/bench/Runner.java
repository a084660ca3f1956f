package bench;

import bench.Result.Sample;
import bench.probe.Probe;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Measures rows that share a kind of work on one JDK, with their trials interleaved. */
final class Runner {
  private record Run(List<Double> values, List<String> answer) {}

  /** A trial's command and its runs so far. */
  private static final class Series {
    final List<Run> runs = new ArrayList<>();
    List<String> command = List.of();
    int wanted;
    String failure = "";
  }

  private final Commands commands;
  private final List<Row> rows;
  private final Map<Trial, Series> trials = new LinkedHashMap<>();

  /** Prepares every file that the rows need. */
  Runner(Commands commands, List<Row> rows) {
    this.commands = commands;
    this.rows = rows;
    for (Row row : rows) {
      for (Trial trial : row.trials()) {
        Series series = trials.computeIfAbsent(trial, this::prepare);
        series.wanted = Math.max(series.wanted, row.runs());
      }
    }
  }

  List<Row> rows() {
    return rows;
  }

  private Series prepare(Trial trial) {
    Series series = new Series();
    try {
      series.command = commands.of(trial);
    } catch (IOException e) {
      series.failure = "Preparing " + trial.id() + ": " + e;
    }
    return series;
  }

  /** Runs each trial once a round, reversing the order each time so that drift favours no side. */
  void run() {
    List<Trial> order = new ArrayList<>(trials.keySet());
    while (!order.isEmpty()) {
      order.removeIf(this::isDone);
      order.forEach(this::runOnce);
      Collections.reverse(order);
    }
  }

  private boolean isDone(Trial trial) {
    Series series = series(trial);
    return series.runs.size() == series.wanted || !series.failure.isEmpty();
  }

  private void runOnce(Trial trial) {
    Series series = series(trial);
    try {
      // The command line's exit code 1 means that it found a conflict.
      boolean mayExitWithOne = trial.side() == Side.CLI && trial.work() == Work.CONFLICTS;
      Shell.Output output = commands.shell().run(series.command, mayExitWithOne ? 1 : 0);
      series.runs.add(new Run(values(trial, output), Answer.of(trial, output.text())));
    } catch (IOException e) {
      series.failure = trial.id() + ": " + e.getMessage();
    }
  }

  private static List<Double> values(Trial trial, Shell.Output output) {
    if (trial.work().clock == Work.Clock.PROCESS) {
      return List.of(output.millis());
    }
    return output
        .text()
        .lines()
        .filter(line -> line.startsWith(Probe.MEASURED))
        .map(line -> Double.valueOf(line.substring(Probe.MEASURED.length())))
        .toList();
  }

  /**
   * Takes the rounds in which all of the row's trials ran.
   *
   * @throws IOException if one of them failed, or two runs disagree
   */
  Result result(Row row) throws IOException {
    List<Sample> samples = new ArrayList<>();
    for (Trial trial : row.trials()) {
      Series series = series(trial);
      if (!series.failure.isEmpty()) {
        throw new IOException(series.failure);
      }
      List<Run> runs = series.runs.subList(0, row.runs());
      for (Run run : runs) {
        requireAgreement(series(row.ours()).runs.get(0).answer(), run.answer(), trial);
      }
      samples.add(new Sample(runs.stream().flatMap(run -> run.values().stream()).toList()));
    }
    return new Result(row, commands.jdk().release(), samples);
  }

  private static void requireAgreement(List<String> ours, List<String> theirs, Trial trial)
      throws IOException {
    if (!ours.equals(theirs)) {
      throw new IOException(
          "The answers differ. Only in our first run: %s. Only in %s: %s"
              .formatted(without(ours, theirs), trial.id(), without(theirs, ours)));
    }
  }

  private static List<String> without(List<String> lines, List<String> others) {
    return lines.stream().filter(line -> !others.contains(line)).limit(10).toList();
  }

  private Series series(Trial trial) {
    return Objects.requireNonNull(trials.get(trial));
  }
}
