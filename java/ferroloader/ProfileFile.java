package ferroloader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * A profile on disk: UTF-8 text, with {@link #HEADER} and then one binary class name on each line.
 */
final class ProfileFile {
  /** The number is the format's version. */
  private static final String HEADER = "ferroloader-profile 1";

  private static final long MOST_BYTES = 64 << 20;

  private final File file;

  ProfileFile(File file) {
    this.file = file;
  }

  boolean exists() {
    return file.exists();
  }

  /**
   * The names, of which a missing or empty file has none.
   *
   * @throws IOException also if the file is anything else, which must then not be overwritten
   */
  List<String> read() throws IOException {
    List<String> names = new ArrayList<>();
    if (!file.exists()) {
      return names;
    }
    if (!file.isFile() || file.length() > MOST_BYTES) {
      throw new IOException(file + " is not a file within the limit of " + MOST_BYTES + " bytes");
    }
    try (BufferedReader lines = new BufferedReader(new FileReader(file, UTF_8))) {
      String line = lines.readLine();
      if (line != null && !line.strip().equals(HEADER)) {
        throw new IOException(
            file + " does not start with \"" + HEADER + "\"; delete it to start afresh");
      }
      while ((line = lines.readLine()) != null) {
        names.add(line);
      }
    }
    return names;
  }

  /** Replaces the file in one step, so that other JVMs see the old one or the new one. */
  void write(Collection<String> names) throws IOException {
    Path target = file.getCanonicalFile().toPath();
    Path folder = Files.createDirectories(target.resolveSibling(""));
    String unique = ProcessHandle.current().pid() + "-" + System.nanoTime();
    Path staged = Files.createFile(folder.resolve(file.getName() + "." + unique + ".tmp"));
    try {
      try (Writer out = new BufferedWriter(new FileWriter(staged.toFile(), UTF_8))) {
        out.append(HEADER).append('\n');
        for (String name : names) {
          out.append(name).append('\n');
        }
      }
      Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(staged);
    }
  }
}
