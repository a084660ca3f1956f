package ferroloader.applications;

import ferroloader.support.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What {@code gradle applications} builds. */
public final class RealApplications {
  private RealApplications() {}

  /** A file such as {@code boot-app.jar}. */
  public static Path file(String name) {
    return Path.of(System.getProperty("applications.dir"), name);
  }

  /** The class path of {@code spark}, {@code kotlin} or {@code boot}, its driver first. */
  public static List<Path> classPath(String application) throws IOException {
    String joined = Files.readString(file(application + ".classpath"));
    return Stream.of(joined.split(File.pathSeparator)).map(Path::of).toList();
  }

  /** The same class path in the syntax of {@code -cp}. */
  static String classPathOption(String application) throws IOException {
    return Jvm.join(classPath(application));
  }
}
