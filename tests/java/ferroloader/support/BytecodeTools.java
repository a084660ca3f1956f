package ferroloader.support;

import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Maven's shade plugin and its ASM, kept off the tests' own class path. */
public final class BytecodeTools {
  private BytecodeTools() {}

  /** Their jars, followed by {@code more}. */
  public static Path[] classPath(Path... more) {
    Stream<String> jars = Stream.of(System.getProperty("bytecode.tools").split(File.pathSeparator));
    return Stream.concat(jars.map(Path::of), Stream.of(more)).toArray(Path[]::new);
  }
}
