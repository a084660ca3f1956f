package bench;

import bench.probe.Floor;
import bench.probe.Probe;
import io.quarkus.bootstrap.runner.SerializedApplication;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Prepares the files that stand for each input, and keeps them until its class path changes. */
final class Inputs {
  private static final int MOST_CANDIDATES = 5000;

  private final Settings settings;
  private final Shell shell;
  private final Path probe;

  Inputs(Settings settings, Shell shell, Path probe) {
    this.settings = settings;
    this.shell = shell;
    this.probe = probe;
  }

  static List<String> programOptions(Input input) {
    return input == Input.SPARK
        ? List.of(
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED")
        : List.of();
  }

  Cache cache(Input input) throws IOException {
    StringBuilder state = new StringBuilder(probe.toString());
    for (Path element : settings.paths(Trial.id(original(input)))) {
      state.append(element).append(Files.getLastModifiedTime(element));
    }
    String key = Cache.key(state.toString().getBytes(StandardCharsets.UTF_8));
    return new Cache(probe.resolveSibling(Trial.id(input) + "-" + key));
  }

  List<Path> classPath(Input input) throws IOException {
    List<Path> elements = settings.paths(Trial.id(original(input)));
    return input == Input.TENFOLD ? Tenfold.of(elements, cache(input)) : elements;
  }

  Path classPathFile(Input input) throws IOException {
    return list(input, "class-path", classPath(input).stream().map(Path::toString).toList());
  }

  Path namesFile(Input input, Names names) throws IOException {
    Cache.Maker maker = file -> Files.write(file, names.of(input, classes(input)));
    return cache(input).get(Trial.id(names) + ".txt", maker);
  }

  /** The start-up classes' bytes as this JDK sees them in multi-release jars. */
  Path floorRecording(Input input, Jdk jdk) throws IOException {
    Input original = original(input);
    Path names = namesFile(original, Names.CLASSES);
    String name = "floor-" + jdk.release();
    return cache(original).get(name, file -> record(original, jdk, "load", names, file));
  }

  Path quarkusIndex(Input input) throws IOException {
    Cache.Maker maker =
        file -> {
          try (var out = new BufferedOutputStream(Files.newOutputStream(file))) {
            SerializedApplication.write(out, "", file.getRoot(), classPath(input), List.of());
          }
        };
    return cache(input).get("quarkus.dat", maker);
  }

  /** A Boot jar with the input as its libraries and the probe as its application. */
  Path fatJar(Input input) throws IOException {
    Cache.Maker maker =
        file -> {
          List<String> command = ownJdk().java();
          command.addAll(List.of("-cp", settings.text("packer"), "drivers.BootPacker"));
          command.addAll(List.of(file.toString(), probe.toString()));
          classPath(input).forEach(jar -> command.add(jar.toString()));
          shell.run(command);
        };
    return cache(input).get("fat.jar", maker);
  }

  List<String> classes(Input input) throws IOException {
    Input original = original(input);
    Path recording = cache(original).get("start-up", file -> recordStartUp(original, file));
    return Floor.classNames(recording.toFile());
  }

  private void recordStartUp(Input input, Path recording) throws IOException {
    if (input.program != null) {
      record(input, ownJdk(), "run", list(input, "main", List.of(input.program)), recording);
    } else {
      Path candidates = list(input, "candidates", Names.spaced(allClasses(input), MOST_CANDIDATES));
      record(input, ownJdk(), "try-to-load", candidates, recording);
    }
  }

  private void record(Input input, Jdk jdk, String verb, Path names, Path recording)
      throws IOException {
    List<String> command = jdk.java();
    command.addAll(programOptions(input));
    command.addAll(List.of("-cp", probe.toString(), Probe.class.getName(), "process", "recorder"));
    Stream.of(recording, classPathFile(input), verb, names)
        .forEach(argument -> command.add(argument.toString()));
    shell.run(command);
  }

  private List<String> allClasses(Input input) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path element : classPath(input)) {
      if (Files.isDirectory(element)) {
        names.addAll(classesUnder(element));
      } else {
        try (FileSystem jar = FileSystems.newFileSystem(element)) {
          names.addAll(classesUnder(jar.getPath("/")));
        }
      }
    }
    return names;
  }

  private static List<String> classesUnder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .map(file -> root.relativize(file).toString().replace(File.separatorChar, '.'))
          .filter(name -> name.endsWith(".class") && !name.contains("-"))
          .map(name -> name.substring(0, name.lastIndexOf('.')))
          .sorted()
          .toList();
    }
  }

  private Path list(Input input, String name, List<String> lines) throws IOException {
    return cache(input).get(name + ".txt", file -> Files.write(file, lines));
  }

  private static Input original(Input input) {
    return input == Input.TENFOLD ? Input.SPARK : input;
  }

  private static Jdk ownJdk() throws IOException {
    return Jdk.at(Path.of(System.getProperty("java.home")));
  }
}
