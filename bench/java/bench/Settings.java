package bench;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;

/** The class paths and files that Gradle resolved, and the folder that the harness writes in. */
record Settings(Path folder, Properties values) {
  static Settings read(Path file) throws IOException {
    Properties values = new Properties();
    try (Reader reader = Files.newBufferedReader(file)) {
      values.load(reader);
    }
    return new Settings(Objects.requireNonNull(file.getParent()), values);
  }

  String text(String name) {
    return Objects.requireNonNull(values.getProperty(name), name);
  }

  Path path(String name) {
    return Path.of(text(name)).toAbsolutePath();
  }

  List<Path> paths(String name) {
    return Stream.of(text(name).split(File.pathSeparator)).map(Path::of).toList();
  }
}
