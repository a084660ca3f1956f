package bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** A folder of files that are made on first use and then kept. */
record Cache(Path folder) {
  /** Writes a file or fills a folder. */
  interface Maker {
    void make(Path target) throws IOException;
  }

  Path get(String name, Maker maker) throws IOException {
    Path file = Files.createDirectories(folder).resolve(name);
    if (!Files.exists(file)) {
      Path unfinished = folder.resolve("unfinished-" + name);
      maker.make(unfinished);
      Files.move(unfinished, file);
    }
    return file;
  }

  /**
   * Copies a jar under a name that follows its content. A class archive holds the path and time of
   * each jar on the JVM's class path, so it stays valid for as long as the jar's bytes do.
   */
  Path pin(Path jar) throws IOException {
    byte[] bytes = Files.readAllBytes(jar);
    return get(key(bytes) + "-" + jar.getFileName(), copy -> Files.write(copy, bytes));
  }

  static String key(Object description) {
    return key(description.toString().getBytes(StandardCharsets.UTF_8));
  }

  private static String key(byte[] content) {
    CRC32 checksum = new CRC32();
    checksum.update(content);
    return Long.toHexString(checksum.getValue());
  }
}
