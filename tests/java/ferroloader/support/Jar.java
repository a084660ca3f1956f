package ferroloader.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.jar.JarFile;

/**
 * Builds a jar, or a directory with the same content.
 *
 * <pre>{@code
 * new Jar().manifest("Sealed: true").addClass("p.A", "tag").add("r.txt", "text").writeTo(file);
 * }</pre>
 */
public final class Jar {
  private static final int MANIFEST_LINE_BYTES = 72;

  private final Map<String, byte[]> entries = new LinkedHashMap<>();
  private final Map<String, Consumer<RawEntry>> alterations = new HashMap<>();
  private Consumer<RawEntry> alterationOfAll = entry -> {};
  private Consumer<ZipWriter> layout = zip -> {};
  private boolean stored;

  /** A jar with the class {@code p.A} and the resource {@code r.txt}, which both say the tag. */
  public static Jar marker(String tag) {
    return new Jar().addClass("p.A", tag).add("r.txt", tag);
  }

  /** Adds an entry, or replaces the one of that name. A name that ends in "/" is a directory. */
  public Jar add(String name, byte[] content) {
    entries.put(name, content);
    return this;
  }

  /** Adds an entry of UTF-8 text. */
  public Jar add(String name, String text) {
    return add(name, text.getBytes(UTF_8));
  }

  /** Adds a class from {@link ClassFiles}. */
  public Jar addClass(String className, String tag) {
    return add(ClassFiles.entryName(className), ClassFiles.of(className, tag));
  }

  /** Adds a class from {@link ClassFiles} that extends another. */
  public Jar addClass(String className, String tag, String superclass) {
    return add(ClassFiles.entryName(className), ClassFiles.of(className, tag, superclass));
  }

  /** Adds the entries of another jar, each with {@code prefix} before its name. */
  public Jar addAll(String prefix, Jar other) {
    other.entries.forEach((name, content) -> add(prefix + name, content));
    return this;
  }

  /** Adds the entries of another jar as those for one Java release. */
  public Jar addVersion(int release, Jar other) {
    return addAll("META-INF/versions/" + release + "/", other);
  }

  /** Adds a manifest of these lines, wrapped as the format asks. An empty line ends a section. */
  public Jar manifest(String... lines) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String text = String.join("\n", "Manifest-Version: 1.0", String.join("\n", lines), "");
    for (String line : text.split("\n", -1)) {
      int column = 0;
      for (byte next : line.getBytes(UTF_8)) {
        if (column++ == MANIFEST_LINE_BYTES) {
          out.writeBytes("\r\n ".getBytes(UTF_8));
          column = 2;
        }
        out.write(next);
      }
      out.writeBytes("\r\n".getBytes(UTF_8));
    }
    return add(JarFile.MANIFEST_NAME, out.toByteArray());
  }

  /** Adds an entry for each directory of the entries added so far. */
  public Jar withDirectories() {
    Map<String, byte[]> files = new LinkedHashMap<>(entries);
    entries.clear();
    files.forEach(
        (name, content) -> {
          for (int end = name.indexOf('/'); end >= 0; end = name.indexOf('/', end + 1)) {
            add(name.substring(0, end + 1), "");
          }
          add(name, content);
        });
    return this;
  }

  /** Removes an entry. */
  public Jar remove(String name) {
    entries.remove(name);
    return this;
  }

  /** Stores the entries without compression. */
  public Jar stored() {
    stored = true;
    return this;
  }

  /** Changes what is written for one entry: {@code alter("r.txt", entry -> entry.size++)}. */
  public Jar alter(String name, Consumer<RawEntry> alteration) {
    if (!entries.containsKey(name)) {
      throw new IllegalArgumentException("no entry " + name);
    }
    alterations.merge(name, alteration, Consumer::andThen);
    return this;
  }

  /** Changes what is written for every entry. */
  public Jar alterAll(Consumer<RawEntry> alteration) {
    alterationOfAll = alterationOfAll.andThen(alteration);
    return this;
  }

  /** Changes the archive around the entries: {@code layout(zip -> zip.zip64End = true)}. */
  public Jar layout(Consumer<ZipWriter> change) {
    layout = layout.andThen(change);
    return this;
  }

  /** The entries, in order. */
  public Map<String, byte[]> entries() {
    return Collections.unmodifiableMap(entries);
  }

  /** The bytes of the archive. */
  public byte[] toBytes() {
    List<RawEntry> rawEntries = new ArrayList<>();
    entries.forEach(
        (name, content) -> {
          RawEntry entry = new RawEntry(name, content, stored);
          alterationOfAll.andThen(alterations.getOrDefault(name, unaltered -> {})).accept(entry);
          rawEntries.add(entry);
        });
    ZipWriter writer = new ZipWriter();
    layout.accept(writer);
    return writer.write(rawEntries);
  }

  /** Writes the archive and returns its path. An existing file is overwritten in place. */
  public Path writeTo(Path file) throws IOException {
    return write(file, toBytes());
  }

  /** Puts the archive in a file's place by renaming, as build tools do. */
  public Path replace(Path file) throws IOException {
    Path staged = writeTo(file.resolveSibling(file.getFileName() + ".staged"));
    if (File.separatorChar == '\\' && Files.exists(file)) {
      // Windows renames an open file, but does not rename another onto it.
      Files.delete(Files.move(file, file.resolveSibling("replaced-" + System.nanoTime())));
    }
    return Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Writes the entries as files under a directory and returns its path. */
  public Path writeDirectory(Path directory) throws IOException {
    Files.createDirectories(directory);
    for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
      if (entry.getKey().endsWith("/")) {
        Files.createDirectories(directory.resolve(entry.getKey()));
      } else {
        write(directory.resolve(entry.getKey()), entry.getValue());
      }
    }
    return directory;
  }

  private static Path write(Path file, byte[] content) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    return Files.write(file, content);
  }
}
