package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Fills the manual's page and its chart with one run's results. */
record Page(Path docs, Inputs inputs, List<Jdk> jdks) {
  private static final String BEGIN = "<!-- make bench writes from here -->";
  private static final String END = "<!-- to here -->";

  private record Line(String row, String label) {}

  private static final List<Line> SPEED_UPS =
      List.of(
          new Line("load", "Load Spark's classes"),
          new Line("quarkus", "Load them, against Quarkus"),
          new Line("profile", "Load them with a profile"),
          new Line(
              "profile-archive", "With a profile and an archive, against the best with an archive"),
          new Line("directories", "Load them behind 200 directories"),
          new Line("streams", "Read them as streams"),
          new Line("open", "Construct a loader and miss once"),
          new Line("misses", "Miss classes on an open loader"),
          new Line("untuned", "Load Neo4j's classes, on which nothing was tuned"),
          new Line("query", "Spark's query under the native agent, against java -cp"),
          new Line("query-archive", "The same with an archive on both sides"),
          new Line("service", "A Spring Boot service under the launcher, against java -jar"));

  private static final List<Line> COSTS =
      List.of(
          new Line("first-loader", "The first `NativeClassLoader`, on one small jar"),
          new Line("start-launcher", "The launcher, on an empty program"),
          new Line("start-agentpath", "`-agentpath`"),
          new Line("start-javaagent", "`-javaagent`"),
          new Line("start-system-loader", "`SystemLoader`"));

  void write(List<Result> results, Path folder) throws IOException {
    String text = Files.readString(docs.resolve("performance.md"));
    int begin = text.indexOf(BEGIN);
    int end = text.indexOf(END);
    if (begin < 0 || end < begin) {
      throw new IOException("performance.md lacks the lines " + BEGIN + " and " + END);
    }
    Map<String, List<Result>> speedUps = select(SPEED_UPS, results);
    Files.writeString(folder.resolve("performance.svg"), Chart.svg(speedUps));
    Files.writeString(
        folder.resolve("performance.md"),
        String.join(
            "\n",
            text.substring(0, begin) + BEGIN + "\n",
            "![The speed-ups of the table below](performance.svg)\n",
            table("Work", speedUps, Page::speedUp),
            table("Added to start-up by", select(COSTS, results), Page::cost),
            conditions(),
            text.substring(end)));
  }

  private static Map<String, List<Result>> select(List<Line> lines, List<Result> results) {
    Map<String, List<Result>> byLabel = new LinkedHashMap<>();
    for (Line line : lines) {
      byLabel.put(
          line.label, results.stream().filter(it -> it.row().id().equals(line.row)).toList());
    }
    byLabel.values().removeIf(List::isEmpty);
    return byLabel;
  }

  private String table(
      String title, Map<String, List<Result>> lines, Function<Result, String> cell) {
    List<String> titles = new ArrayList<>(List.of(title));
    jdks.forEach(jdk -> titles.add("JDK " + jdk.release()));
    StringBuilder text = new StringBuilder(Report.header(titles.toArray()));
    lines.forEach(
        (label, results) -> {
          List<String> cells = new ArrayList<>(List.of(label));
          for (Jdk jdk : jdks) {
            var onJdk = results.stream().filter(it -> it.release() == jdk.release());
            cells.add(onJdk.findFirst().map(cell).orElse("not measured"));
          }
          text.append(Report.line(cells.toArray()));
        });
    return text.toString();
  }

  private static String speedUp(Result result) {
    return "**%s** (%s ms against %s)"
        .formatted(
            Result.times(result.ratio()),
            Result.number(result.ours()),
            Result.number(result.peer()));
  }

  private static String cost(Result result) {
    return String.format(Locale.ROOT, "%.1f ms", result.cost());
  }

  private String conditions() throws IOException {
    String processor =
        Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
            .filter(line -> line.startsWith("model name"))
            .map(line -> line.substring(line.indexOf(':') + 2))
            .findFirst()
            .orElse(System.getProperty("os.arch"));
    return "Measured on %s, %d cores, %s, JDK %s.\nSpark is %s; Neo4j is %s.\n"
        .formatted(
            processor,
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            jdks.stream().map(it -> it.version().toString()).collect(Collectors.joining(" and ")),
            size(Input.SPARK),
            size(Input.NEO4J));
  }

  private String size(Input input) throws IOException {
    int jars = inputs.classPath(input).size();
    return String.format(
        Locale.ROOT, "%,d classes from %d jars", inputs.classes(input).size(), jars);
  }
}
