package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The full table, each line of which goes to the terminal and to a file as soon as it is known. */
final class Report {
  private final Path file;

  Report(Path file) throws IOException {
    this.file = Files.writeString(file, "");
    write(header("Row", "JDK", "n", "Ratio", "Target", "Ours", "Peers", "Against the baseline"));
  }

  void add(Result result) throws IOException {
    Row row = result.row();
    String unit = row.work().clock == Work.Clock.MEMORY ? " MB" : " ms";
    String ratio = Result.times(result.ratio());
    if (result.ratio() < 1) {
      ratio += ", " + Result.number(result.cost()) + unit + " more";
    }
    if (result.samples().containsKey(Side.FLOOR)) {
      ratio +=
          String.format(Locale.ROOT, ", %.3f of its time above the floor", result.aboveFloor());
    }
    write(
        line(
            row.id(),
            result.release(),
            result.of(row.ours()).size(),
            ratio,
            row.target().verdict(result),
            result.of(row.ours()) + unit,
            row.sides().stream()
                .skip(1)
                .map(side -> Trial.id(side) + " " + result.of(side))
                .collect(Collectors.joining("; ")),
            result
                .baseline()
                .map(old -> Result.times(old.median() / result.ours()) + ", " + old)
                .orElse("")));
  }

  void addFailure(Row row, int release) throws IOException {
    write(line(row.id(), release, "", "", "**failed**", "", "", ""));
  }

  private void write(String text) throws IOException {
    System.out.print(text);
    Files.writeString(file, text, StandardOpenOption.APPEND);
  }

  static String header(Object... titles) {
    return line(titles) + "|---".repeat(titles.length) + "|\n";
  }

  static String line(Object... cells) {
    return Stream.of(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
