package bench;

import bench.probe.Floor;
import bench.probe.Probe;
import io.quarkus.bootstrap.runner.SerializedApplication;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Prepares the files that stand for each input, and keeps them until its class path changes. */
record Inputs(Settings settings, Shell shell, Cache root, Path probe) {
  private static final int MOST_CANDIDATES = 5000;

  static List<String> programOptions(Input input) {
    return input == Input.SPARK
        ? List.of(
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED")
        : List.of();
  }

  Cache cache(Input input) throws IOException {
    return new Cache(root.folder().resolve(Trial.id(input) + "-" + Cache.key(jars(input))));
  }

  /** The jars that an input is made from. Their paths change whenever their content does. */
  private List<Path> jars(Input input) throws IOException {
    if (input == Input.EMPTY || input == Input.STORED) {
      return input == Input.EMPTY ? List.of(probe) : List.of();
    }
    List<Path> jars = new ArrayList<>(settings.paths(Trial.id(original(input))));
    // Only the first is built here. The rest are in Gradle's cache, under their checksums.
    jars.set(0, root.pin(jars.get(0)));
    return jars;
  }

  List<Path> classPath(Input input) throws IOException {
    List<Path> jars = jars(input);
    Cache cache = cache(input);
    return switch (input) {
      case DIRECTORY -> List.of(cache.get("classes", folder -> unpack(jars.get(0), folder)));
      case STORED -> List.of(cache.get("stored.jar", StoredJar::write));
      case TENFOLD -> Tenfold.of(jars, cache);
      case MODULES -> {
        List<Path> directories = Modules.directories(cache.get("project", Modules::write));
        yield Stream.concat(directories.stream(), jars.stream()).toList();
      }
      default -> jars;
    };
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
    if (input == Input.SERVICE) {
      return jars(input).get(0);
    }
    Cache.Maker maker =
        file -> {
          List<String> command = ownJdk().java();
          command.addAll(List.of("-cp", settings.text("packer"), "drivers.BootPacker"));
          command.addAll(List.of(file.toString(), probe.toString()));
          classPath(input).forEach(jar -> command.add(jar.toString()));
          shell.run(command);
        };
    return cache(input).get("fat-" + probe.getFileName(), maker);
  }

  List<String> classes(Input input) throws IOException {
    Input original = original(input);
    Path recording = cache(original).get("start-up", file -> recordStartUp(original, file));
    List<String> own = input == Input.MODULES ? Modules.classes() : List.of();
    return Stream.concat(own.stream(), Floor.classNames(recording.toFile()).stream()).toList();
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
    for (Path jar : classPath(input)) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        zip.stream()
            .map(entry -> entry.getName().replace('/', '.'))
            .filter(name -> name.endsWith(".class") && !name.contains("-"))
            .map(name -> name.substring(0, name.lastIndexOf('.')))
            .sorted()
            .forEach(names::add);
      }
    }
    return names;
  }

  private static void unpack(Path jar, Path folder) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(jar);
        Stream<Path> files = Files.walk(zip.getPath(""))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.toString()));
      }
    }
  }

  private Path list(Input input, String name, List<String> lines) throws IOException {
    return cache(input).get(name + ".txt", file -> Files.write(file, lines));
  }

  private static Input original(Input input) {
    return switch (input) {
      case MODULES, TENFOLD -> Input.SPARK;
      case DIRECTORY -> Input.SMALL;
      default -> input;
    };
  }

  private static Jdk ownJdk() throws IOException {
    return Jdk.at(Path.of(System.getProperty("java.home")));
  }
}
