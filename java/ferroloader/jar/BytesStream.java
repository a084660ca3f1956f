package ferroloader.jar;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A small resource, already read and verified. It holds no file. */
public final class BytesStream extends InputStream {
  private static final int NO_MARK = -1;

  private final byte[] bytes;

  /** The stream ends with it, as a stream from an open file would. */
  private final @Nullable OpenFiles owner;

  private int position;
  private int mark = NO_MARK;
  private boolean isClosed;

  public BytesStream(byte[] bytes, @Nullable OpenFiles owner) {
    this.bytes = bytes;
    this.owner = owner;
  }

  @Override
  public int read() throws IOException {
    return left() == 0 ? -1 : bytes[position++] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, target.length);
    int count = Math.min(length, left());
    System.arraycopy(bytes, position, target, offset, count);
    position += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public byte[] readAllBytes() throws IOException {
    // Nothing can read the array again, so the caller may have it.
    boolean isUntouched = left() == bytes.length && mark == NO_MARK;
    byte[] rest = isUntouched ? bytes : Arrays.copyOfRange(bytes, position, bytes.length);
    position = bytes.length;
    return rest;
  }

  @Override
  public long skip(long count) throws IOException {
    int skipped = (int) Math.max(0, Math.min(count, left()));
    position += skipped;
    return skipped;
  }

  @Override
  public int available() throws IOException {
    return left();
  }

  @Override
  public boolean markSupported() {
    return true;
  }

  @Override
  public synchronized void mark(int readLimit) {
    mark = position;
  }

  @Override
  public synchronized void reset() throws IOException {
    if (mark == NO_MARK) {
      throw new IOException("The stream has no mark");
    }
    position = mark;
  }

  @Override
  public void close() {
    isClosed = true;
  }

  private int left() throws IOException {
    if (isClosed || (owner != null && owner.isClosed())) {
      throw new IOException("Stream closed");
    }
    return bytes.length - position;
  }
}
