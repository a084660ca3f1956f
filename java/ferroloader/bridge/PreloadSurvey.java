package ferroloader.bridge;

import java.io.IOException;

/** Tells which classes can be loaded ahead without changing an answer. For one thread only. */
public final class PreloadSurvey implements AutoCloseable {
  /** When a class may be loaded ahead, in the order of Rust's {@code Timing}. */
  public enum Timing {
    NEVER,
    ONCE_ITS_PACKAGE_IS_DEFINED,
    ANY_TIME
  }

  private final NativeIndex index;
  private final long handle;

  /** Opens the whole class path. */
  public PreloadSurvey(NativeIndex index) throws IOException {
    this.index = index;
    handle = create(index, index.handle);
  }

  public Timing timing(String className) throws IOException {
    return Timing.values()[timing(handle, index.handle, className)];
  }

  /** To be called once, last. */
  @Override
  public void close() {
    free(handle);
  }

  /** Takes the index so that it stays reachable during the call. */
  private static native long create(NativeIndex index, long indexHandle) throws IOException;

  private native int timing(long handle, long indexHandle, String className) throws IOException;

  private static native void free(long handle);
}
