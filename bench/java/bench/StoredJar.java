package bench;

import bench.probe.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A jar with one large uncompressed entry, as a model or a video is shipped. */
final class StoredJar {
  static final String ENTRY = "large.bin";

  private StoredJar() {}

  static void write(Path jar) throws IOException {
    byte[] content = new byte[Job.SKIPPED_BYTES + (1 << 20)];
    new Random(0).nextBytes(content);
    CRC32 checksum = new CRC32();
    checksum.update(content);
    ZipEntry entry = new ZipEntry(ENTRY);
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(content.length);
    entry.setCrc(checksum.getValue());
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(entry);
      out.write(content);
    }
  }
}
