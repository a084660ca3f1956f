package ferroloader.source;

import ferroloader.jar.OpenFiles;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * A stream that depends on a class path. When that is closed under a reader, the JDK's zip streams
 * throw unchecked exceptions; this one throws {@code IOException}.
 */
final class GuardedStream extends FilterInputStream {
  private final OpenFiles owner;

  GuardedStream(InputStream content, OpenFiles owner) {
    super(content);
    this.owner = owner;
  }

  /** What to throw for {@code failure} if {@code owner} is closed. Otherwise throws it as it is. */
  static IOException unlessOpen(OpenFiles owner, RuntimeException failure) {
    if (!owner.isClosed()) {
      throw failure;
    }
    IOException closed = OpenFiles.closed();
    closed.initCause(failure);
    return closed;
  }

  @Override
  public int read() throws IOException {
    try {
      return in.read();
    } catch (IllegalStateException | NullPointerException e) {
      throw unlessOpen(owner, e);
    }
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    try {
      return in.read(target, offset, length);
    } catch (IllegalStateException | NullPointerException e) {
      throw unlessOpen(owner, e);
    }
  }

  @Override
  public long skip(long count) throws IOException {
    try {
      return in.skip(count);
    } catch (IllegalStateException | NullPointerException e) {
      throw unlessOpen(owner, e);
    }
  }
}
