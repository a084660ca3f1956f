package bench;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Runs one process at a time in a scratch folder, with its output going to files. */
record Shell(Path scratch) {
  /** What a process printed, and how long it lived. */
  record Output(String text, double millis) {}

  static String join(List<Path> classPath) {
    return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  Output run(List<String> command) throws IOException {
    return run(command, 0);
  }

  Output run(List<String> command, int highestGoodExit) throws IOException {
    Path out = Files.createDirectories(scratch).resolve("stdout");
    Path err = scratch.resolve("stderr");
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder.redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");

    long start = System.nanoTime();
    Process process = builder.start();
    try {
      boolean ended = process.waitFor(5, TimeUnit.MINUTES);
      double millis = (System.nanoTime() - start) / 1e6;
      if (!ended || process.exitValue() > highestGoodExit) {
        String end = ended ? "Exit code " + process.exitValue() : "Timed out";
        throw new IOException(end + "\n" + Files.readString(out) + Files.readString(err));
      }
      return new Output(Files.readString(out), millis);
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Interrupted while waiting for " + command.get(0));
    } finally {
      process.destroyForcibly();
    }
  }
}
