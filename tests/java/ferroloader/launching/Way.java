package ferroloader.launching;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The ways to run an unchanged {@code java} command through the product. */
public enum Way {
  LAUNCHER,
  JAVA_AGENT,
  NATIVE_AGENT;

  private static String nativeAgentFlag;

  /** Runs what follows the JVM's options in a {@code java} command. */
  public Outcome run(Jvm jvm, String... command) throws IOException {
    return jvm.run(Stream.concat(words().stream(), Stream.of(command)).toArray(String[]::new));
  }

  private List<String> words() throws IOException {
    return switch (this) {
      case LAUNCHER -> List.of("-jar", Jvm.productJar().toString());
      case JAVA_AGENT ->
          List.of("--enable-native-access=ALL-UNNAMED", "-javaagent:" + Jvm.productJar());
      case NATIVE_AGENT -> List.of(nativeAgentFlag());
    };
  }

  private static synchronized String nativeAgentFlag() throws IOException {
    if (nativeAgentFlag == null) {
      Path folder = Jvm.productJar().getParent().resolveSibling("test-agent");
      List<String> printed =
          LAUNCHER.run(Jvm.current(), "--agent", folder.toString()).assertSuccess().lines();
      assertEquals(1, printed.size(), printed::toString);
      nativeAgentFlag = printed.get(0);
    }
    return nativeAgentFlag;
  }
}
