package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the selected rows, merges their results into the stored ones, and writes the report. */
final class Main {
  private final Settings settings;
  private final Options options;
  private final Inputs inputs;
  private final Results results;
  private final List<Commands> installed = new ArrayList<>();
  private int failures;

  private Main(Settings settings, Options options) throws IOException {
    this.settings = settings;
    this.options = options;
    Cache cache = new Cache(settings.folder().resolve("cache"));
    Shell shell = new Shell(settings.folder().resolve("scratch"));
    Path probe = cache.pin(settings.path("probe"));
    Path library = cache.pin(Path.of(options.text("--jar").orElse(settings.text("ferroloader"))));
    inputs = new Inputs(settings, shell, probe);
    results = new Results(settings.folder().resolve("results.tsv"));
    for (Path home : settings.paths("jdks")) {
      installed.add(new Commands(settings, inputs, shell, probe, library, Jdk.at(home)));
    }
  }

  /** Takes the settings file that Gradle wrote, then the {@link Options}. */
  public static void main(String[] args) throws IOException {
    try {
      Options options = Options.parse(List.of(args).subList(1, args.length));
      if (options.has("--help")) {
        System.out.print(Options.USAGE);
      } else if (options.has("--list")) {
        options.rows().forEach(row -> System.out.println(row.id()));
      } else {
        System.exit(new Main(Settings.read(Path.of(args[0])), options).run() ? 0 : 1);
      }
    } catch (IllegalArgumentException e) {
      System.err.print(e.getMessage() + "\n" + Options.USAGE);
      System.exit(2);
    }
  }

  private boolean run() throws IOException {
    long start = System.nanoTime();
    for (Commands commands : selectedJdks()) {
      int release = commands.jdk().release();
      List<Row> rows =
          options.rows().stream()
              .filter(it -> it.releases().test(release) && it.runs() > 0)
              .toList();
      if (options.has("--commands")) {
        print(commands, rows);
      } else {
        measure(commands, rows);
      }
    }
    Path report = writeReport();
    long seconds = (System.nanoTime() - start) / 1_000_000_000;
    System.out.println(failures + " rows failed, in " + seconds + " s. The report is " + report);
    return failures == 0;
  }

  private List<Commands> selectedJdks() {
    List<Commands> selected =
        installed.stream()
            .filter(it -> it.jdk().release() == options.number("--jdk", it.jdk().release()))
            .toList();
    if (selected.isEmpty()) {
      throw new IllegalArgumentException("Gradle found no JDK " + options.number("--jdk", 0));
    }
    return selected;
  }

  private static void print(Commands commands, List<Row> rows) throws IOException {
    for (Trial trial : rows.stream().flatMap(row -> row.trials().stream()).distinct().toList()) {
      System.out.println("# " + trial.id() + "\n" + String.join(" ", commands.of(trial)));
    }
  }

  private void measure(Commands commands, List<Row> rows) throws IOException {
    Map<Work, List<Row>> groups = new LinkedHashMap<>();
    rows.forEach(
        row -> groups.computeIfAbsent(row.ours().work(), it -> new ArrayList<>()).add(row));
    // All is prepared first, so that little of it is still being written out during the runs.
    List<Runner> runners = groups.values().stream().map(it -> new Runner(commands, it)).toList();
    for (Runner runner : runners) {
      runner.run();
      for (Row row : runner.rows()) {
        try {
          Result result = runner.result(row);
          results.put(result);
          System.out.println(Report.progress(result));
        } catch (IOException e) {
          failures++;
          results.remove(row, commands.jdk().release());
          System.out.println(
              row.id() + " " + commands.jdk().release() + " FAILED " + e.getMessage());
        }
      }
      results.save();
    }
  }

  private Path writeReport() throws IOException {
    String markdown = Report.markdown(results);
    String chart = Chart.svg(results.of(Rows.all()));
    if (options.has("--docs")) {
      String conditions =
          Report.conditions(settings, inputs, installed.stream().map(Commands::jdk).toList());
      Report.rewrite(settings.path("docs").resolve("performance.md"), markdown + conditions);
      Files.writeString(settings.path("docs").resolve("performance.svg"), chart);
    }
    Files.writeString(settings.folder().resolve("performance.svg"), chart);
    return Files.writeString(settings.folder().resolve("performance.md"), markdown);
  }
}
