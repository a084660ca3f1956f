package bench;

import bench.Work.Clock;
import bench.probe.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes each trial's command for one JDK, training its profile and archive on the way. */
record Commands(Settings settings, Inputs inputs, Shell shell, Jdk jdk) {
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
      default -> jvm(trial, archiveOptions(trial), loaderFile(trial));
    };
  }

  /** The timed service only starts and stops, so one more run says what its libraries found. */
  String untimedOutput(Trial trial) throws IOException {
    if (trial.input() != Input.SERVICE) {
      return "";
    }
    List<String> command = concat(of(trial), List.of("--report"));
    Cache.Maker maker = file -> Files.writeString(file, shell.run(command).text());
    return Files.readString(inputs.root().get(Cache.key(command) + ".report", maker));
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
    command.addAll(
        List.of(
            "-cp", Shell.join(concat(settings.paths("harness"), settings.paths("classGraph")))));
    command.add(ClassGraphProbe.class.getName());
    command.add(Shell.join(inputs.classPath(trial.input())));
    command.addAll(question(trial));
    return command;
  }

  private static List<String> question(Trial trial) {
    List<String> names = trial.work().names.of(trial.input(), List.of());
    return Stream.concat(Stream.of(trial.work().verb), names.stream()).toList();
  }

  private List<String> jvm(Trial trial, List<String> options, Path loaderFile) throws IOException {
    List<String> command = jdk.java();
    command.addAll(options);
    command.addAll(commonOptions(trial));
    command.addAll(launchOptions(trial));
    Work work = trial.work();
    boolean probes = work != Work.RUN || trial.side().constructsLoader();
    if (trial.side().runsFatJar()) {
      command.addAll(List.of("-jar", inputs.fatJar(trial.input()).toString()));
    } else {
      String probe = (work.clock.usesJmh() ? SteadyProbe.class : Probe.class).getName();
      String main = probes ? probe : Objects.requireNonNull(trial.input().program);
      command.addAll(List.of("-cp", Shell.join(classPath(trial, probes)), main));
    }
    if (probes) {
      command.add(Trial.id(trial.side() == Side.FLOOR ? Clock.OPENED : work.clock));
      command.add(trial.side().loader);
      command.add(loaderFile.toString());
      command.add(inputs.classPathFile(trial.input()).toString());
      command.add(work.verb);
      command.add(inputs.namesFile(trial.input(), work.names).toString());
    } else if (trial.input() == Input.KOTLIN) {
      command.add("."); // Where it compiles.
    }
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

  private List<String> launchOptions(Trial trial) throws IOException {
    return switch (trial.side().launch) {
      case PLAIN, QUARKUS, LIBRARY -> List.of();
      case SYSTEM_LOADER -> List.of("-Djava.system.class.loader=ferroloader.SystemLoader");
      case JAVA_AGENT -> List.of("-javaagent:" + trial.library());
      case NATIVE_AGENT -> List.of(nativeAgent(trial.library()));
      case LAUNCHER -> List.of("-jar", trial.library().toString());
    };
  }

  private String nativeAgent(Path library) throws IOException {
    List<String> unpack = List.of("-jar", library.toString(), "--agent", library + "-agent");
    return shell.run(concat(jdk.java(), unpack)).text().strip();
  }

  private List<Path> classPath(Trial trial, boolean probes) throws IOException {
    List<Path> classPath = new ArrayList<>();
    if (trial.work().clock.usesJmh()) {
      classPath.addAll(concat(settings.paths("harness"), settings.paths("jmh")));
    } else if (probes) {
      classPath.add(inputs.probe());
    }
    switch (trial.side().launch) {
      case LIBRARY, SYSTEM_LOADER -> classPath.add(trial.library());
      case QUARKUS -> classPath.addAll(settings.paths("quarkus"));
      default -> {}
    }
    if (!trial.side().constructsLoader()) {
      classPath.addAll(inputs.classPath(trial.input()));
    }
    return classPath;
  }

  private Path loaderFile(Trial trial) throws IOException {
    return switch (trial.side()) {
      case FLOOR -> inputs.floorRecording(trial.input(), jdk);
      case QUARKUS, QUARKUS_ARCHIVE -> inputs.quarkusIndex(trial.input());
      case NESTED -> inputs.fatJar(trial.input());
      case PROFILE, PROFILE_ARCHIVE -> train("profile", file -> jvm(trial, List.of(), file));
      default -> Path.of("unused");
    };
  }

  private List<String> archiveOptions(Trial trial) throws IOException {
    if (!trial.side().usesArchive()) {
      return List.of();
    }
    // The JVM writes no archive under a native agent, but it reads one.
    Side side = trial.side() == Side.NATIVE_AGENT_ARCHIVE ? Side.JAVA : trial.side();
    // JDK 17 leaves out a custom loader's classes unless they were linked, as a program's are.
    Work work = trial.work() == Work.LOAD ? Work.LINK : trial.work();
    Trial writer = new Trial(work, trial.input(), side, trial.library());
    // Linking loads more classes, which must not enter the timed runs' profile.
    Path own = loaderFile(trial);
    Path loaderFile = side == Side.PROFILE_ARCHIVE ? inputs.root().pin(own) : own;
    Training training = file -> jvm(writer, List.of(jdk.writeArchive(file)), loaderFile);
    return jdk.requireArchive(train("archive", training));
  }

  /** The command of a run that writes a file for later runs. */
  private interface Training {
    List<String> command(Path file) throws IOException;
  }

  /** The file is named for its command, in which each jar's path follows its content. */
  private Path train(String kind, Training training) throws IOException {
    String key = Cache.key(List.of(jdk, training.command(Path.of(kind))));
    Cache.Maker maker =
        file -> {
          Files.deleteIfExists(file);
          shell.run(training.command(file));
        };
    return inputs.root().get(key + "." + kind, maker);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
