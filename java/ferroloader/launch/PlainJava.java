package ferroloader.launch;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program under the real {@code java}, with this JVM's options. Only native code can give
 * this JVM's application loader another class path.
 */
final class PlainJava {
  private PlainJava() {}

  /** Runs a class, or without a class path a jar, and returns its exit code. */
  static int run(@Nullable String classPath, String target, String[] arguments)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>();
    words.add(new File(System.getProperty("java.home"), "bin/java").getPath());
    words.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    words.addAll(classPath == null ? List.of("-jar", target) : List.of("-cp", classPath, target));
    words.addAll(List.of(arguments));
    ProcessBuilder command = new ProcessBuilder(words).inheritIO();
    // Their options are among this JVM's already.
    command.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process program = command.start();
    Runnable stop =
        () -> {
          program.destroy();
          program.onExit().join();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    return program.waitFor();
  }
}
