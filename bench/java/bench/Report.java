package bench;

import bench.Result.Sample;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Shows results as Markdown. */
final class Report {
  private static final String BEGIN = "<!-- make bench writes from here -->";
  private static final String END = "<!-- to here -->";

  private Report() {}

  static String markdown(Results results) {
    List<Result> all = results.of(Rows.all());
    StringBuilder text = new StringBuilder(summary(all));
    text.append("![Speed-ups beside their targets](performance.svg)\n\n");
    for (Rows.Section section : Rows.SECTIONS) {
      text.append(section(section.title(), results.of(section.rows())));
    }
    return text.append(peerWins(all)).toString();
  }

  /** The machine, the JDKs and the size of each input. */
  static String conditions(Settings settings, Inputs inputs, List<Jdk> jdks) throws IOException {
    String processor =
        Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
            .filter(line -> line.startsWith("model name"))
            .map(line -> line.substring(line.indexOf(':') + 2))
            .findFirst()
            .orElse(System.getProperty("os.arch"));
    StringBuilder text = new StringBuilder("### Machine and inputs\n\n");
    text.append(
        "%s, %d cores, %s; JDK %s. Libraries: `%s`.\n\n"
            .formatted(
                processor,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                jdks.stream().map(it -> it.version().toString()).collect(Collectors.joining(", ")),
                settings.text("libraryCoordinates")));
    text.append(header("Input", "Class path elements", "Start-up classes"));
    for (Input input : Input.values()) {
      text.append(line(input.label, inputs.classPath(input).size(), inputs.classes(input).size()));
    }
    return text.toString();
  }

  static void rewrite(Path page, String generated) throws IOException {
    String text = Files.readString(page);
    int begin = text.indexOf(BEGIN);
    int end = text.indexOf(END);
    if (begin < 0 || end < begin) {
      throw new IOException(page + " lacks the lines " + BEGIN + " and " + END);
    }
    Files.writeString(
        page, text.substring(0, begin) + BEGIN + "\n\n" + generated + "\n" + text.substring(end));
  }

  /** One line for the terminal. */
  static String progress(Result result) {
    return "%-46s %d  %s against %s  %s  %s  %s"
        .formatted(
            result.row().id(),
            result.release(),
            sample(result.ours(), result),
            sample(result.peer(), result),
            ratio(result),
            aboveFloor(result),
            verdicts(result));
  }

  static String work(Row row) {
    Trial ours = row.ours();
    return ours.work().label + (ours.side() == Side.CONSTRUCTOR ? "" : ": " + ours.side().label);
  }

  /** Rounds down, so that a near miss does not read as the target. */
  static String ratio(Result result) {
    int decimals = result.ratio() < 10 ? 2 : 0;
    return BigDecimal.valueOf(result.ratio()).setScale(decimals, RoundingMode.DOWN) + "x";
  }

  private static String summary(List<Result> all) {
    List<Result> targeted = all.stream().filter(it -> !it.row().targets().isEmpty()).toList();
    long met = targeted.stream().filter(Result::meetsTargets).count();
    return "%d of the %d rows that have targets meet them.\n\n".formatted(met, targeted.size());
  }

  private static String section(String title, List<Result> results) {
    if (results.isEmpty()) {
      return "";
    }
    boolean hasFloor = results.stream().anyMatch(result -> result.aboveFloor().isPresent());
    List<String> titles =
        new ArrayList<>(
            List.of("Work", "Input", "JDK", "n", "Ours", "Peer", "Peer's", "Ratio", "Target"));
    if (hasFloor) {
      titles.add("Above the floor");
    }
    StringBuilder text = new StringBuilder("### " + title + "\n\n" + header(titles.toArray()));
    for (Result result : results) {
      text.append(line(cells(result).subList(0, titles.size()).toArray()));
    }
    return text.append("\n").toString();
  }

  private static List<Object> cells(Result result) {
    Row row = result.row();
    return List.of(
        work(row),
        row.ours().input().label,
        result.release(),
        result.ours().values().size(),
        sample(result.ours(), result),
        row.peerLabel(),
        sample(result.peer(), result),
        ratio(result),
        verdicts(result),
        aboveFloor(result));
  }

  private static String peerWins(List<Result> all) {
    List<Result> lost =
        all.stream().filter(it -> it.ratio() < 1 && !it.row().comparesInputs()).toList();
    if (lost.isEmpty()) {
      return "";
    }
    StringBuilder text = new StringBuilder("### Where a peer wins\n\n");
    text.append(header("Work", "Input", "JDK", "Peer", "Its lead"));
    for (Result result : lost) {
      Row row = result.row();
      String lead = number(result.ours().median() - result.peer().median()) + unit(result);
      text.append(
          line(work(row), row.ours().input().label, result.release(), row.peerLabel(), lead));
    }
    return text.append("\n").toString();
  }

  private static String verdicts(Result result) {
    return result.row().targets().stream()
        .map(target -> target.label() + (target.isMetBy().test(result) ? ": met" : ": **missed**"))
        .collect(Collectors.joining("; "));
  }

  private static String aboveFloor(Result result) {
    if (result.aboveFloor().isEmpty()) {
      return "";
    }
    double share = result.aboveFloor().getAsDouble();
    return String.format(Locale.ROOT, "%.2f, floor %s", share, sample(result.floor(), result));
  }

  private static String sample(Sample sample, Result result) {
    String median = number(sample.median()) + unit(result);
    return sample.values().size() == 1
        ? median
        : median + " (" + number(sample.least()) + "-" + number(sample.greatest()) + ")";
  }

  private static String unit(Result result) {
    return result.row().ours().work().clock == Work.Clock.MEMORY ? " MB" : " ms";
  }

  private static String number(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }

  private static String header(Object... titles) {
    return line(titles) + "|---".repeat(titles.length) + "|\n";
  }

  private static String line(Object... cells) {
    StringBuilder line = new StringBuilder("|");
    for (Object cell : cells) {
      line.append(' ').append(cell).append(" |");
    }
    return line.append('\n').toString();
  }
}
