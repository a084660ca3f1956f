package bench;

import bench.Work.Clock;
import bench.probe.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes each trial's command for one JDK, training its profile and archive on the way. */
record Commands(Settings settings, Inputs inputs, Shell shell, Path probe, Path library, Jdk jdk) {
  // Keeps the heap's growth, its slack and the optimising compiler's arenas out of a weighing.
  private static final List<String> WEIGHING_OPTIONS =
      List.of(
          "-XX:+UseSerialGC",
          "-Xms600m",
          "-Xmx600m",
          "-XX:+AlwaysPreTouch",
          "-XX:-UseTLAB",
          "-XX:MarkSweepAlwaysCompactCount=1",
          "-XX:TieredStopAtLevel=1");

  List<String> of(Trial trial) throws IOException {
    return switch (trial.side()) {
      case CLI -> commandLine(trial);
      case CLASS_GRAPH -> classGraph(trial);
      default -> probe(trial, archiveOptions(trial), loaderFile(trial));
    };
  }

  private List<String> commandLine(Trial trial) throws IOException {
    List<String> command = new ArrayList<>(List.of(settings.text("cli")));
    command.addAll(question(trial));
    command.addAll(List.of("--json", "--release", Integer.toString(jdk.release())));
    command.addAll(List.of("-cp", Shell.join(inputs.classPath(trial.input()))));
    return command;
  }

  private List<String> classGraph(Trial trial) throws IOException {
    List<String> command = jdk.java();
    command.addAll(List.of("-cp", classPath(paths("harness"), paths("classGraph"))));
    command.add(ClassGraphProbe.class.getName());
    command.add(Shell.join(inputs.classPath(trial.input())));
    command.addAll(question(trial));
    return command;
  }

  private static List<String> question(Trial trial) {
    List<String> names = trial.work().names.of(trial.input(), List.of());
    return Stream.concat(Stream.of(trial.work().verb), names.stream()).toList();
  }

  private List<String> probe(Trial trial, List<String> options, Path loaderFile)
      throws IOException {
    Work work = trial.work();
    List<String> command = jdk.java();
    command.addAll(options);
    command.addAll(commonOptions(trial));
    command.addAll(launch(trial));
    command.add(Trial.id(trial.side() == Side.FLOOR ? Clock.OPENED : work.clock));
    command.add(trial.side().loader);
    command.add(loaderFile.toString());
    command.add(inputs.classPathFile(trial.input()).toString());
    command.add(work.verb);
    command.add(inputs.namesFile(trial.input(), work.names).toString());
    return command;
  }

  private List<String> commonOptions(Trial trial) {
    List<String> options = new ArrayList<>(List.of("-Dferroloader.native=required"));
    // The flag changes how the JVM starts. A clock that starts later must see all sides start
    // alike, and a clock on the whole process must charge it to the sides that need it.
    boolean wholeProcess = trial.work().clock == Clock.PROCESS;
    if (jdk.release() >= 24 && (!wholeProcess || trial.side().needsNativeAccessFlag())) {
      options.add("--enable-native-access=ALL-UNNAMED");
    }
    if (trial.work() == Work.RUN) {
      options.addAll(Inputs.programOptions(trial.input()));
    }
    if (trial.work().clock == Clock.MEMORY) {
      options.addAll(WEIGHING_OPTIONS);
    }
    return options;
  }

  private List<String> launch(Trial trial) throws IOException {
    if (trial.work().clock.usesJmh()) {
      String classPath = classPath(List.of(settings.path("harness"), library), paths("jmh"));
      return List.of("-cp", classPath, SteadyProbe.class.getName());
    }
    Input input = trial.input();
    return switch (trial.side()) {
      case URL, URL_ARCHIVE, FLOOR -> probeWith(List.of());
      case QUARKUS -> probeWith(paths("quarkus"));
      case JAVA, JAVA_ARCHIVE -> probeWith(inputs.classPath(input));
      case BOOT_LAUNCHER -> jar(inputs.fatJar(input));
      case FAT_LAUNCHER -> concat(jar(library), jar(inputs.fatJar(input)));
      case LAUNCHER -> concat(jar(library), probeWith(inputs.classPath(input)));
      case SYSTEM_LOADER ->
          concat(
              List.of("-Djava.system.class.loader=ferroloader.SystemLoader"),
              withMain(classPath(List.of(library, probe), inputs.classPath(input))));
      default -> probeWith(List.of(library));
    };
  }

  private Path loaderFile(Trial trial) throws IOException {
    return switch (trial.side()) {
      case FLOOR -> inputs.floorRecording(trial.input(), jdk);
      case QUARKUS -> inputs.quarkusIndex(trial.input());
      case NESTED -> inputs.fatJar(trial.input());
      case PROFILE, PROFILE_ARCHIVE -> profile(trial.input());
      default -> Path.of("unused");
    };
  }

  private Path profile(Input input) throws IOException {
    Trial training = new Trial(Work.RUN, input, Side.PROFILE);
    return train(training, "profile", file -> probe(training, List.of(), file));
  }

  private List<String> archiveOptions(Trial trial) throws IOException {
    if (!trial.side().usesArchive()) {
      return List.of();
    }
    Training training = file -> probe(trial, List.of(jdk.writeArchive(file)), loaderFile(trial));
    return jdk.requireArchive(train(trial, "archive", training));
  }

  /** The command of a run that writes a file for later runs. */
  private interface Training {
    List<String> command(Path file) throws IOException;
  }

  private Path train(Trial trial, String kind, Training training) throws IOException {
    String owner = trial.side().isOurs() ? library.getFileName().toString() : "peer";
    String name = owner + "-" + Trial.id(trial.side()) + "-" + jdk.version() + "." + kind;
    Cache.Maker maker =
        file -> {
          Files.deleteIfExists(file);
          shell.run(training.command(file));
        };
    return inputs.cache(trial.input()).get(name, maker);
  }

  private List<Path> paths(String name) {
    return settings.paths(name);
  }

  private List<String> probeWith(List<Path> jars) {
    return withMain(classPath(List.of(probe), jars));
  }

  private static List<String> withMain(String classPath) {
    return List.of("-cp", classPath, Probe.class.getName());
  }

  private static List<String> jar(Path jar) {
    return List.of("-jar", jar.toString());
  }

  private static String classPath(List<Path> first, List<Path> second) {
    return Shell.join(concat(first, second));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
