package ferroloader.launch;

import ferroloader.bridge.NativeLibrary;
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
      Path own = Objects.requireNonNull(NativeLibrary.location()).toPath();
      Path library = real.resolve(System.mapLibraryName(Settings.product()));
      Path jar = real.resolve(Settings.product() + ".jar");
      replace(library, NativeLibrary.readBundled());
      if (!Files.exists(jar) || !Files.isSameFile(jar, own)) {
        replace(jar, Files.readAllBytes(own));
      }
      return "-agentpath:" + library + "=" + jar;
    } catch (IOException e) {
      throw new LaunchException("Error: Could not unpack the agent to " + folder + ": " + e);
    }
  }

  /** By renaming, since writing to a library crashes the JVMs that have it loaded. */
  private static void replace(Path file, byte[] content) throws IOException {
    Path staged = file.resolveSibling(file.getFileName() + "." + System.nanoTime() + ".tmp");
    try {
      Files.move(Files.write(staged, content), file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(staged);
    }
  }
}
