package bench;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Makes a class path ten times as long by following each jar with nine stand-ins. Plain copies
 * would flatter a merged index, because they bring no new names.
 */
final class Tenfold {
  private Tenfold() {}

  static List<Path> of(List<Path> jars, Cache cache) throws IOException {
    List<Path> classPath = new ArrayList<>();
    for (Path jar : jars) {
      classPath.add(jar);
      for (int copy = 1; copy < 10; copy++) {
        String prefix = copy + "/";
        String name = classPath.size() + "-" + jar.getFileName();
        classPath.add(cache.get(name, standIn -> write(standIn, jar, prefix)));
      }
    }
    return classPath;
  }

  /** Keeps the manifest, and puts each other name, with no content, under the prefix. */
  private static void write(Path standIn, Path jar, String prefix) throws IOException {
    try (ZipFile in = new ZipFile(jar.toFile());
        var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(standIn)))) {
      for (String name : in.stream().map(ZipEntry::getName).distinct().toList()) {
        if (name.equals(JarFile.MANIFEST_NAME)) {
          out.putNextEntry(new ZipEntry(name));
          in.getInputStream(in.getEntry(name)).transferTo(out);
        } else {
          ZipEntry empty = new ZipEntry(prefix + name);
          empty.setMethod(ZipEntry.STORED);
          empty.setSize(0);
          empty.setCrc(0);
          out.putNextEntry(empty);
        }
      }
    }
  }
}
