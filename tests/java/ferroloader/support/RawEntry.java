package ferroloader.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterInputStream;
import java.util.zip.ZipEntry;

/** The fields of one zip entry, just before they are written. Change one to make it lie. */
public final class RawEntry {
  public static final int ENCRYPTED_FLAG = 0x1;
  public static final int DESCRIPTOR_FLAG = 0x8;
  public static final int UTF8_FLAG = 0x800;
  public static final int BZIP2 = 12;

  public byte[] name;
  public int flags = UTF8_FLAG;
  public int method;
  public long crc;
  public long size;
  public byte[] payload;
  public byte[] localExtra = {};
  public byte[] centralExtra = {};
  public byte[] comment = {};

  RawEntry(String name, byte[] content, boolean stored) {
    CRC32 checksum = new CRC32();
    checksum.update(content);
    this.name = name.getBytes(UTF_8);
    this.method = stored || content.length == 0 ? ZipEntry.STORED : ZipEntry.DEFLATED;
    this.crc = checksum.getValue();
    this.size = content.length;
    this.payload = method == ZipEntry.STORED ? content.clone() : deflate(content);
  }

  private static byte[] deflate(byte[] content) {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
    try (InputStream in = new DeflaterInputStream(new ByteArrayInputStream(content), deflater)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
  }
}
