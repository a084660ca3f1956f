package bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the selected rows, and reports each as it ends. */
final class Main {
  private final Settings settings;
  private final Options options;
  private final Cache cache;
  private final Shell shell;
  private final Inputs inputs;
  private final List<Jdk> jdks = new ArrayList<>();

  private Main(Settings settings, Options options) throws IOException {
    this.settings = settings;
    this.options = options;
    cache = new Cache(options.path("--cache").orElse(settings.folder().resolve("cache")));
    shell = new Shell(settings.folder().resolve("scratch"));
    inputs = new Inputs(settings, shell, cache, cache.pin(settings.path("probe")));
    for (Path home : settings.paths("jdks")) {
      jdks.add(Jdk.at(home));
    }
    options.number("--jdk").ifPresent(release -> jdks.removeIf(jdk -> jdk.release() != release));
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
        Main main = new Main(Settings.read(Path.of(args[0])), options);
        // All is prepared first, so that little of it is still being written out during the runs.
        List<Runner> runners = main.prepare();
        if (options.has("--commands")) {
          runners.forEach(Runner::printCommands);
        } else if (!main.measure(runners)) {
          System.exit(1);
        }
      }
    } catch (IllegalArgumentException e) {
      System.err.print(e.getMessage() + "\n" + Options.USAGE);
      System.exit(2);
    }
  }

  private List<Runner> prepare() throws IOException {
    Path library = cache.pin(options.path("--jar").orElse(settings.path("ferroloader")));
    Optional<Path> baseline = options.path("--baseline");
    if (baseline.isPresent()) {
      baseline = Optional.of(cache.pin(baseline.get()));
    }
    record Group(Work work, Input input, Jdk jdk) {}
    Map<Group, List<Row>> groups = new LinkedHashMap<>();
    for (Row row : options.rows()) {
      for (Jdk jdk : jdks.stream().filter(row::runsOn).toList()) {
        groups
            .computeIfAbsent(new Group(row.work(), row.input(), jdk), it -> new ArrayList<>())
            .add(row);
      }
    }
    if (groups.isEmpty()) {
      throw new IllegalArgumentException(
          "No JDK that Gradle found is selected and runs these rows");
    }
    List<Runner> runners = new ArrayList<>();
    for (Map.Entry<Group, List<Row>> group : groups.entrySet()) {
      Commands commands = new Commands(settings, inputs, shell, group.getKey().jdk());
      runners.add(new Runner(commands, group.getValue(), library, baseline));
    }
    return runners;
  }

  /** Returns whether every row ran, with equal answers. */
  private boolean measure(List<Runner> runners) throws IOException {
    Report report = new Report(settings.folder().resolve("results.md"));
    Page page = new Page(settings.path("docs"), inputs, jdks);
    List<Result> results = new ArrayList<>();
    for (Runner runner : runners) {
      runner.run(options.number("--rounds"));
      for (Row row : runner.rows) {
        try {
          results.add(runner.result(row));
          report.add(results.get(results.size() - 1));
        } catch (IOException e) {
          report.addFailure(row, runner.jdk.release());
          System.err.println(e.getMessage());
        }
      }
      if (options.patterns().isEmpty() || options.has("--docs")) {
        page.write(results, options.has("--docs") ? page.docs() : settings.folder());
      }
    }
    return results.size() == runners.stream().mapToInt(runner -> runner.rows.size()).sum();
  }
}
