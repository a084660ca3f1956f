package ferroloader.jar;

import ferroloader.bridge.Cleanup;
import ferroloader.bridge.Native;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** A large entry, inflated and verified in Rust. */
final class LargeStream extends InputStream {
  private static final int BUFFER_SIZE = 8192;

  private final long handle;
  private final Cleaner.Cleanable cleanable;
  private final AtomicLong bytesRead;

  /** Serves small reads, which would otherwise cross into Rust for each byte. */
  private final byte[] buffer = new byte[BUFFER_SIZE];

  private int position;
  private int limit;
  private long remaining;
  private boolean isClosed;

  private record Release(long handle) implements Runnable {
    @Override
    public void run() {
      Native.release(handle);
    }
  }

  LargeStream(long handle, long size, OpenFiles owner) {
    this.handle = handle;
    bytesRead = owner.bytesRead;
    remaining = size;
    cleanable = Cleanup.register(this, new Release(handle));
  }

  @Override
  public synchronized int read() throws IOException {
    if (!hasBuffered()) {
      return -1;
    }
    remaining--;
    return buffer[position++] & 0xFF;
  }

  @Override
  public synchronized int read(byte[] target, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, target.length);
    if (length == 0) {
      return 0;
    }
    int count = 0;
    if (position == limit && length >= BUFFER_SIZE) {
      count = fetch(target, offset, length);
    } else if (hasBuffered()) {
      count = Math.min(length, limit - position);
      System.arraycopy(buffer, position, target, offset, count);
      position += count;
    }
    remaining -= count;
    return count == 0 ? -1 : count;
  }

  @Override
  public synchronized long skip(long count) throws IOException {
    failIfClosed();
    int buffered = (int) Math.max(0, Math.min(count, limit - position));
    long skipped = buffered + (count > buffered ? Native.skipStream(handle, count - buffered) : 0);
    position += buffered;
    remaining -= skipped;
    return skipped;
  }

  @Override
  public synchronized int available() {
    return isClosed ? 0 : (int) Math.max(0, Math.min(remaining, Integer.MAX_VALUE));
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    position = limit;
    cleanable.clean();
  }

  private boolean hasBuffered() throws IOException {
    if (position == limit) {
      limit = fetch(buffer, 0, BUFFER_SIZE);
      position = 0;
    }
    return position < limit;
  }

  private int fetch(byte[] target, int offset, int length) throws IOException {
    failIfClosed();
    int count = Native.readStream(handle, target, offset, length);
    bytesRead.addAndGet(count);
    return count;
  }

  private void failIfClosed() throws IOException {
    if (isClosed) {
      throw new IOException("Stream closed");
    }
  }
}
