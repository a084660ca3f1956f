package ferroloader.shipping.dist;

import ferroloader.support.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** What {@code make dist} has built, and ways to look into it. */
final class Dist {
  static final Path BUILD = Path.of(System.getProperty("ferroloader.root"), "build");

  private Dist() {}

  static List<String> entries(Path archive) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      return Collections.list(zip.entries()).stream()
          .filter(entry -> !entry.isDirectory())
          .map(ZipEntry::getName)
          .toList();
    }
  }

  static byte[] read(Path archive, String name) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      ZipEntry entry = zip.getEntry(name);
      if (entry == null) {
        throw new AssertionError(archive + " lacks " + name);
      }
      try (InputStream in = zip.getInputStream(entry)) {
        return in.readAllBytes();
      }
    }
  }

  /** The output of a program that must succeed. */
  static String run(Object... command) throws IOException {
    return Outcome.of(new ProcessBuilder(Stream.of(command).map(String::valueOf).toList()))
        .assertSuccess()
        .stdout();
  }

  /** The first group of each match. */
  static List<String> find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
