package bench;

import bench.Result.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The latest result of each row on each JDK, kept in a file: row, release, a column a sample. */
final class Results {
  private final Path file;
  private final Map<String, Result> latest = new TreeMap<>();

  Results(Path file) throws IOException {
    this.file = file;
    for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
      String[] columns = line.split("\t");
      List<Sample> samples = Stream.of(columns).skip(2).map(Results::parse).toList();
      Rows.all().stream()
          .filter(row -> row.id().equals(columns[0]))
          .forEach(row -> put(new Result(row, Integer.parseInt(columns[1]), samples)));
    }
  }

  void put(Result result) {
    latest.put(key(result.row(), result.release()), result);
  }

  void remove(Row row, int release) {
    latest.remove(key(row, release));
  }

  /** In the order of the rows, then of the releases. */
  List<Result> of(List<Row> rows) {
    return rows.stream()
        .flatMap(row -> latest.values().stream().filter(it -> it.row().id().equals(row.id())))
        .toList();
  }

  void save() throws IOException {
    List<String> lines = new ArrayList<>();
    latest.forEach((key, result) -> lines.add(key + "\t" + format(result.samples())));
    Files.write(file, lines);
  }

  private static String key(Row row, int release) {
    return row.id() + "\t" + release;
  }

  private static Sample parse(String column) {
    return new Sample(Stream.of(column.split(" ")).map(Double::valueOf).toList());
  }

  private static String format(List<Sample> samples) {
    return samples.stream()
        .map(it -> it.values().stream().map(String::valueOf).collect(Collectors.joining(" ")))
        .collect(Collectors.joining("\t"));
  }
}
