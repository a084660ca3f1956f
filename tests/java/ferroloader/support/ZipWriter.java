package ferroloader.support;

import java.io.ByteArrayOutputStream;
import java.util.List;

/** Writes zip records field by field, so that it can produce what no zip library would. */
public final class ZipWriter {
  private static final long IN_ZIP64_FIELD = 0xffffffffL;
  private static final int MAX_SHORT = 0xffff;
  private static final int FIRST_OF_JANUARY_2020 = 0x5021;

  /** What precedes the first entry, such as a launch script. */
  public byte[] prefix = {};

  /** The offset that the first entry is said to have: 0 leaves a prefix unaccounted for. */
  public long firstOffset;

  /** Whether sizes and offsets go into zip64 extra fields. */
  public boolean zip64Fields;

  /** Whether there is a zip64 end record even where the entry count needs none. */
  public boolean zip64End;

  /** Whether a count over 65,535 wraps round, as old tools let it, with no zip64 end record. */
  public boolean wrapCount;

  /** How many more entries the end record claims than there are. */
  public int phantomEntries;

  /** The archive's comment. */
  public byte[] comment = {};

  /** What follows the end record. */
  public byte[] padding = {};

  ZipWriter() {}

  byte[] write(List<RawEntry> entries) {
    Record body = new Record();
    Record directory = new Record();
    for (RawEntry entry : entries) {
      centralHeader(directory, entry, firstOffset + body.size());
      localEntry(body, entry);
    }
    Record end = end(entries.size() + phantomEntries, firstOffset + body.size(), directory.size());
    return new Record()
        .bytes(prefix, body.toByteArray(), directory.toByteArray(), end.toByteArray(), padding)
        .toByteArray();
  }

  private void localEntry(Record out, RawEntry entry) {
    boolean descriptor = (entry.flags & RawEntry.DESCRIPTOR_FLAG) != 0;
    Record extra = zip64Extra(entry.size, entry.payload.length).bytes(entry.localExtra);
    commonFields(out.u32(0x04034b50), entry);
    if (descriptor) {
      out.u32(0, 0, 0);
    } else {
      out.u32(entry.crc, narrow(entry.payload.length), narrow(entry.size));
    }
    out.u16(entry.name.length, extra.size()).bytes(entry.name, extra.toByteArray(), entry.payload);
    if (descriptor) {
      out.u32(0x08074b50, entry.crc).numbers(zip64Fields ? 8 : 4, entry.payload.length, entry.size);
    }
  }

  private void centralHeader(Record out, RawEntry entry, long offset) {
    Record extra = zip64Extra(entry.size, entry.payload.length, offset).bytes(entry.centralExtra);
    commonFields(out.u32(0x02014b50).u16(45), entry);
    out.u32(entry.crc, narrow(entry.payload.length), narrow(entry.size))
        .u16(entry.name.length, extra.size(), entry.comment.length, 0, 0)
        .u32(0, narrow(offset))
        .bytes(entry.name, extra.toByteArray(), entry.comment);
  }

  private void commonFields(Record out, RawEntry entry) {
    out.u16(zip64Fields ? 45 : 20, entry.flags, entry.method, 0, FIRST_OF_JANUARY_2020);
  }

  private Record end(int count, long directoryOffset, int directorySize) {
    Record out = new Record();
    int shortCount = count;
    if (zip64End || (count > MAX_SHORT && !wrapCount)) {
      out.u32(0x06064b50).u64(44).u16(45, 45).u32(0, 0);
      out.u64(count, count, directorySize, directoryOffset);
      out.u32(0x07064b50, 0).u64(directoryOffset + directorySize).u32(1);
      shortCount = MAX_SHORT;
    }
    return out.u32(0x06054b50)
        .u16(0, 0, shortCount, shortCount)
        .u32(directorySize, Math.min(directoryOffset, IN_ZIP64_FIELD))
        .u16(comment.length)
        .bytes(comment);
  }

  private Record zip64Extra(long... values) {
    return zip64Fields ? new Record().u16(1, 8L * values.length).u64(values) : new Record();
  }

  private long narrow(long value) {
    return zip64Fields ? IN_ZIP64_FIELD : value;
  }

  /** Little-endian fields. */
  private static final class Record extends ByteArrayOutputStream {
    Record u16(long... values) {
      return numbers(2, values);
    }

    Record u32(long... values) {
      return numbers(4, values);
    }

    Record u64(long... values) {
      return numbers(8, values);
    }

    Record numbers(int width, long... values) {
      for (long value : values) {
        for (int i = 0; i < width; i++) {
          write((int) (value >>> (8 * i)));
        }
      }
      return this;
    }

    Record bytes(byte[]... parts) {
      for (byte[] part : parts) {
        writeBytes(part);
      }
      return this;
    }
  }
}
