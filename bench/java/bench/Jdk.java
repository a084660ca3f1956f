package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An installed JDK. */
record Jdk(Path home, Runtime.Version version) {
  static Jdk at(Path home) throws IOException {
    for (String line : Files.readAllLines(home.resolve("release"))) {
      if (line.startsWith("JAVA_VERSION=")) {
        return new Jdk(home, Runtime.Version.parse(line.split("\"")[1]));
      }
    }
    throw new IOException(home + " names no JAVA_VERSION in its release file");
  }

  int release() {
    return version.feature();
  }

  /** Starts a command. The JVM's warnings are off: they would be taken for part of the answer. */
  List<String> java() {
    String java = home.resolve("bin/java").toString();
    return new ArrayList<>(List.of(java, "-Xlog:disable", "-Xlog:all=error:stderr"));
  }

  String writeArchive(Path file) {
    return (release() >= 25 ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=") + file;
  }

  /** Options that fail the run if the archive cannot be used. */
  List<String> requireArchive(Path file) {
    return release() >= 25
        ? List.of("-XX:AOTMode=on", "-XX:AOTCache=" + file)
        : List.of("-Xshare:on", "-XX:SharedArchiveFile=" + file);
  }
}
