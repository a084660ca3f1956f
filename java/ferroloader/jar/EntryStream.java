package ferroloader.jar;

import ferroloader.bridge.Cleanup;
import ferroloader.bridge.Native;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A resource that Rust reads and verifies. A small one is here whole, and holds no file; a large
 * one is fetched a piece at a time.
 */
public final class EntryStream extends InputStream {
  private static final int BUFFER_SIZE = 8192;

  private final OpenFiles owner;
  private final boolean endsWithOwner;

  /** All of a small resource. For a large one it serves reads that are too short for a crossing. */
  private final byte[] buffer;

  private int position;
  private int limit;
  private int mark = -1;

  // For a large resource.
  private long handle;
  private long unfetched;
  private Cleaner.@Nullable Cleanable cleanable;

  private @Nullable IOException failure;
  private volatile boolean isClosed;

  private record Release(long handle) implements Runnable {
    @Override
    public void run() {
      Native.release(handle);
    }
  }

  private EntryStream(byte[] buffer, OpenFiles owner, boolean endsWithOwner) {
    this.buffer = buffer;
    this.owner = owner;
    this.endsWithOwner = endsWithOwner;
  }

  /** A small resource, whose array this takes over. */
  public static InputStream of(byte[] bytes, OpenFiles owner, boolean endsWithOwner) {
    EntryStream stream = new EntryStream(bytes, owner, endsWithOwner);
    stream.limit = bytes.length;
    owner.bytesRead.addAndGet(bytes.length);
    return stream;
  }

  static InputStream ofLarge(long handle, long size, OpenFiles owner) {
    EntryStream stream = new EntryStream(new byte[BUFFER_SIZE], owner, false);
    stream.handle = handle;
    stream.unfetched = size;
    stream.cleanable = Cleanup.register(stream, new Release(handle));
    return stream;
  }

  /** An entry that is there but unreadable. Failing to open it would pass for its absence. */
  static InputStream failing(IOException failure, OpenFiles owner) {
    EntryStream stream = new EntryStream(new byte[0], owner, false);
    stream.failure = failure;
    return stream;
  }

  @Override
  public int read() throws IOException {
    return fill() == 0 ? -1 : buffer[position++] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, target.length);
    if (buffered() == 0 && unfetched > 0 && length >= BUFFER_SIZE) {
      return fetch(target, offset, length);
    }
    int count = Math.min(length, fill());
    System.arraycopy(buffer, position, target, offset, count);
    position += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public byte[] readAllBytes() throws IOException {
    if (cleanable != null) {
      return super.readAllBytes();
    }
    // Nothing can read the array again, so the caller may have it.
    boolean isUntouched = buffered() == buffer.length && mark < 0;
    byte[] rest = isUntouched ? buffer : Arrays.copyOfRange(buffer, position, limit);
    position = limit;
    return rest;
  }

  @Override
  public long skip(long count) throws IOException {
    int near = (int) Math.max(0, Math.min(count, buffered()));
    long far = count > near && unfetched > 0 ? Native.skipStream(handle, count - near) : 0;
    position += near;
    unfetched -= far;
    return near + far;
  }

  @Override
  public int available() throws IOException {
    return (int) Math.min(buffered() + unfetched, Integer.MAX_VALUE);
  }

  @Override
  public boolean markSupported() {
    return cleanable == null;
  }

  @Override
  public void mark(int readLimit) {
    mark = markSupported() ? position : -1;
  }

  @Override
  public void reset() throws IOException {
    if (mark < 0) {
      throw new IOException("The stream has no mark");
    }
    position = mark;
  }

  @Override
  public void close() {
    isClosed = true;
    if (cleanable != null) {
      cleanable.clean();
    }
  }

  private int buffered() throws IOException {
    if (isClosed || (endsWithOwner && owner.isClosed())) {
      throw new IOException("Stream closed");
    } else if (failure != null) {
      throw failure;
    }
    return limit - position;
  }

  private int fill() throws IOException {
    if (buffered() == 0 && unfetched > 0) {
      limit = fetch(buffer, 0, BUFFER_SIZE);
      position = 0;
    }
    return limit - position;
  }

  private int fetch(byte[] target, int offset, int length) throws IOException {
    int count = Native.readStream(handle, target, offset, length);
    unfetched -= count;
    owner.bytesRead.addAndGet(count);
    return count;
  }
}
