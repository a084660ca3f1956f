package ferroloader.jar;

import java.io.IOException;
import java.io.InputStream;

/** An entry that is there but unreadable. Failing to open it would pass for its absence. */
final class FailedStream extends InputStream {
  private final IOException failure;

  FailedStream(IOException failure) {
    this.failure = failure;
  }

  @Override
  public int read() throws IOException {
    throw failure;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    throw failure;
  }
}
