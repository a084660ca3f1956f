package bench;

import bench.Result.Sample;
import bench.probe.Probe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Measures rows that share their work and input on one JDK, with their trials interleaved. */
final class Runner {
  private static final int LEAST_ROUNDS = 3;

  /** A trial's command and its runs so far. */
  private static final class Series {
    final List<Double> values = new ArrayList<>();
    final List<List<String>> answers = new ArrayList<>();
    List<String> command = List.of();
    String untimedOutput = "";
    String failure = "";
  }

  final List<Row> rows;
  final Jdk jdk;
  private final Commands commands;
  private final Path library;
  private final Optional<Path> baseline;
  private final Map<Trial, Series> trials = new LinkedHashMap<>();

  /** Prepares every file that the rows need. */
  Runner(Commands commands, List<Row> rows, Path library, Optional<Path> baseline) {
    this.commands = commands;
    this.rows = rows;
    this.library = library;
    this.baseline = baseline;
    jdk = commands.jdk();
    for (Row row : rows) {
      baselineTrial(row).ifPresent(trial -> trials.computeIfAbsent(trial, this::prepare));
      row.sides().forEach(side -> trials.computeIfAbsent(row.trial(side, library), this::prepare));
    }
  }

  private Optional<Trial> baselineTrial(Row row) {
    return baseline.filter(jar -> row.ours() != Side.CLI).map(jar -> row.trial(row.ours(), jar));
  }

  private Series prepare(Trial trial) {
    Series series = new Series();
    try {
      series.command = commands.of(trial);
      series.untimedOutput = commands.untimedOutput(trial);
    } catch (IOException e) {
      series.failure = "Preparing: " + e;
    }
    return series;
  }

  void printCommands() {
    trials.forEach(
        (trial, series) ->
            System.out.printf(
                "# %s on %d%n%s%s%n",
                trial, jdk.release(), String.join(" ", series.command), series.failure));
  }

  /**
   * Runs each trial once a round, reversing the order each time so that drift favours no side.
   * Unless a number of rounds is given, it stops at the one that ends nearest to the rows' time.
   */
  void run(Optional<Integer> rounds) {
    double seconds = rounds.isPresent() ? 0 : rows.stream().mapToInt(Row::seconds).sum();
    List<Trial> order = new ArrayList<>(trials.keySet());
    long start = System.nanoTime();
    for (int done = 1; !order.isEmpty(); done++) {
      order.removeIf(trial -> !runOnce(trial));
      Collections.reverse(order);
      double spent = (System.nanoTime() - start) / 1e9;
      if (done >= rounds.orElse(LEAST_ROUNDS) && spent + spent / done / 2 >= seconds) {
        return;
      }
    }
  }

  private boolean runOnce(Trial trial) {
    Series series = series(trial);
    try {
      if (series.failure.isEmpty()) {
        // The command line's exit code 1 means that it found a conflict.
        boolean mayExitWithOne = trial.side() == Side.CLI && trial.work() == Work.CONFLICTS;
        Shell.Output output = commands.shell().run(series.command, mayExitWithOne ? 1 : 0);
        series.values.addAll(values(trial, output));
        series.answers.add(Answer.of(trial, series.untimedOutput + output.text()));
      }
    } catch (IOException e) {
      series.failure = String.valueOf(e.getMessage());
    }
    return series.failure.isEmpty();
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
   * Collects a row's samples.
   *
   * @throws IOException if a side other than the baseline failed, or two runs disagree
   */
  Result result(Row row) throws IOException {
    Map<Side, Sample> samples = new EnumMap<>(Side.class);
    Trial reference = row.trial(row.peers().get(0), library);
    samples.put(reference.side(), sample(reference, reference));
    for (Side side : row.sides()) {
      samples.put(side, sample(reference.on(side), reference));
    }
    Optional<Trial> old = baselineTrial(row);
    Optional<Sample> oldSample = Optional.empty();
    try {
      if (old.isPresent()) {
        oldSample = Optional.of(sample(old.get(), reference));
      }
    } catch (IOException e) {
      String reason = e.toString().lines().findFirst().orElse("");
      System.err.println("The baseline cannot do " + row.id() + ": " + reason);
    }
    return new Result(row, jdk.release(), samples, oldSample);
  }

  private Sample sample(Trial trial, Trial reference) throws IOException {
    Series series = series(trial);
    if (!series.failure.isEmpty()) {
      throw new IOException(Trial.id(trial.side()) + ": " + series.failure);
    }
    List<String> expected = series(reference).answers.get(0);
    for (List<String> answer : series.answers) {
      if (!answer.equals(expected)) {
        throw new IOException(
            "The answers differ. Only in the peer's first run: %s. Only in %s: %s"
                .formatted(
                    without(expected, answer), Trial.id(trial.side()), without(answer, expected)));
      }
    }
    return new Sample(series.values);
  }

  private static List<String> without(List<String> lines, List<String> others) {
    return lines.stream().filter(line -> !others.contains(line)).limit(10).toList();
  }

  private Series series(Trial trial) {
    return Objects.requireNonNull(trials.get(trial));
  }
}
