package ferroloader.jar;

import ferroloader.bridge.Cleanup;
import ferroloader.bridge.EntryFacts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Cleaner;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.CRC32;
import java.util.zip.ZipException;

/**
 * An entry of a signed jar. The JDK reads it and checks its signatures; this checks its size and
 * checksum, which the JDK never does. It counts as a user of the jar.
 */
public final class SignedStream extends InputStream {
  /** Has the signers once the stream has ended. */
  public final JarEntry entry;

  private final OpenJar jar;
  private final int record;
  private final Cleaner.Cleanable use;
  private final InputStream content;
  private final CRC32 crc = new CRC32();
  private long remaining;
  private boolean isClosed;

  public SignedStream(OpenJar jar, int record) throws IOException {
    if (!jar.retain()) {
      throw OpenFiles.closed();
    }
    this.jar = jar;
    this.record = record;
    use = Cleanup.register(this, jar);
    try {
      EntryFacts facts = jar.describe(record);
      JarFile verifier = jar.verifier();
      entry = verifier.getJarEntry(facts.name());
      if (entry == null || entry.getCrc() != facts.crc()) {
        throw otherVersion();
      }
      remaining = facts.size();
      content = verifier.getInputStream(entry);
    } catch (IOException | RuntimeException e) {
      use.clean();
      throw e;
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public synchronized int read(byte[] target, int offset, int length) throws IOException {
    if (isClosed) {
      throw new IOException("Stream closed");
    }
    int count;
    try {
      count = content.read(target, offset, length);
    } catch (IOException | SecurityException e) {
      failIfDamaged();
      throw e;
    }
    crc.update(target, offset, Math.max(0, count));
    remaining -= Math.max(0, count);
    if ((count < 0 || remaining <= 0) && (remaining != 0 || crc.getValue() != entry.getCrc())) {
      failIfDamaged();
      throw otherVersion();
    }
    return count;
  }

  /** Has Rust read the entry too, since it says what is wrong with one. */
  private void failIfDamaged() throws IOException {
    try (InputStream again = jar.unverified(record, new OpenFiles())) {
      again.transferTo(OutputStream.nullOutputStream());
    }
  }

  private IOException otherVersion() throws IOException {
    String place = jar.facts.label() + "!/" + jar.describe(record).name();
    return new ZipException(place + ": the JDK has another version of the jar open");
  }

  @Override
  public synchronized int available() {
    return isClosed ? 0 : (int) Math.max(0, Math.min(remaining, Integer.MAX_VALUE));
  }

  @Override
  public synchronized void close() throws IOException {
    isClosed = true;
    try {
      content.close();
    } finally {
      use.clean();
    }
  }
}
