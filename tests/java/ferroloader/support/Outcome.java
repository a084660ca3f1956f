package ferroloader.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a process ended, and what it printed. */
public record Outcome(int exitCode, String stdout, String stderr) {
  /** Long enough for a loaded machine: it is there to end a hang, not to measure. */
  static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

  /** Runs any command to its end. */
  public static Outcome of(ProcessBuilder command) throws IOException {
    return of(command, DEFAULT_TIMEOUT);
  }

  /** Runs any command to its end, or kills it and fails the test after {@code timeout}. */
  public static Outcome of(ProcessBuilder command, Duration timeout) throws IOException {
    Path out = Files.createTempFile("stdout", ".txt");
    Path err = Files.createTempFile("stderr", ".txt");
    try {
      Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      process.getOutputStream().close();
      if (!endsWithin(process, timeout)) {
        throw new AssertionError(
            "%s still ran after %s\n%s%s"
                .formatted(command.command(), timeout, text(out), text(err)));
      }
      return new Outcome(process.exitValue(), text(out), text(err));
    } finally {
      // Windows may not have let go of them yet, which is no failure of the test.
      out.toFile().delete();
      err.toFile().delete();
    }
  }

  /** Fails the test, showing the output, unless the exit code is 0. */
  public Outcome assertSuccess() {
    assertEquals(0, exitCode, () -> stdout + stderr);
    return this;
  }

  /** The lines of standard output. */
  public List<String> lines() {
    return stdout.lines().toList();
  }

  private static boolean endsWithin(Process process, Duration timeout) throws IOException {
    try {
      return process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("waiting for " + process);
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
