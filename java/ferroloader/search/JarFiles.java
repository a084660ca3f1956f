package ferroloader.search;

import ferroloader.bridge.Element;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.jar.JarFile;

/** The JDK's {@code JarFile} for a jar, in the version that the index reads. */
final class JarFiles {
  private JarFiles() {}

  static JarFile open(JarSource source) throws IOException {
    Element element = source.element;
    try {
      boolean isOnDisk = !element.isNested && !source.search.index.hasChanged(element.position);
      return isOnDisk ? new JarFile(element.path) : openCopy(source);
    } catch (IOException e) {
      throw new IOException(element.label + ": " + e.getMessage(), e);
    }
  }

  /**
   * A {@code JarFile} needs a path, and none leads to these bytes. The copy is unlinked once open.
   */
  private static JarFile openCopy(JarSource source) throws IOException {
    File copy = Files.createTempFile("ferroloader", ".jar").toFile();
    try {
      try (InputStream in = source.openArchive();
          OutputStream out = new FileOutputStream(copy)) {
        in.transferTo(out);
      }
      return new JarFile(copy, true, JarFile.OPEN_READ | JarFile.OPEN_DELETE);
    } catch (IOException e) {
      Files.deleteIfExists(copy.toPath());
      throw e;
    }
  }
}
