package ferroloader.launch;

import ferroloader.bridge.BundledLibrary;
import ferroloader.bridge.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** The two files that {@code -agentpath} needs. */
final class AgentFiles {
  private AgentFiles() {}

  /** Writes this platform's library and a copy of our jar, and returns the flag that names them. */
  static String unpackTo(File folder) throws LaunchException {
    try {
      Path real = Files.createDirectories(folder.toPath()).toRealPath();
      if (real.toString().contains("=")) {
        throw new IOException("the JVM ends the library's path at its first \"=\"");
      }
      Path own = Objects.requireNonNull(BundledLibrary.location()).toPath();
      Path library = real.resolve(System.mapLibraryName(Settings.product()));
      Path jar = real.resolve(Settings.product() + ".jar");
      // By renaming, since writing to a library crashes the JVMs that have it loaded.
      Path staged = real.resolve(System.nanoTime() + ".tmp");
      try {
        if (!BundledLibrary.unpackTo(staged.toFile())) {
          throw new IOException("the jar has no library for this platform");
        }
        Files.move(staged, library, StandardCopyOption.ATOMIC_MOVE);
        if (!Files.exists(jar) || !Files.isSameFile(jar, own)) {
          Files.move(Files.copy(own, staged), jar, StandardCopyOption.ATOMIC_MOVE);
        }
      } finally {
        Files.deleteIfExists(staged);
      }
      return "-agentpath:" + library + "=" + jar;
    } catch (IOException e) {
      throw new LaunchException("Error: Could not unpack the agent to " + folder + ": " + e);
    }
  }
}
