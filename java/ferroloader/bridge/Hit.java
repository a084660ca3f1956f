package ferroloader.bridge;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An element that has a name. One crossing finds it and, where it can, reads it too. */
public final class Hit {
  private static final long IS_FOUND = 1L << 61;
  private static final long IS_READ = 1L << 62;
  private static final long HAS_LOG = 1L << 63;

  /** Its place in the search order. */
  public final int element;

  /** The entry in its jar; -1 if there is no jar, or the entry has been read. */
  public final int record;

  /** The caller's buffer, if the entry has been read into it. */
  public final byte @Nullable [] bytes;

  public final int length;

  private Hit(long packed, byte @Nullable [] buffer) {
    boolean isRead = (packed & IS_READ) != 0;
    element = (int) ((packed & (IS_FOUND - 1)) >> Integer.SIZE);
    record = isRead ? -1 : (int) packed;
    bytes = isRead ? buffer : null;
    length = isRead ? (int) packed : 0;
  }

  /** The first from element {@code from} on for a class, by its binary name or by its file's. */
  public static @Nullable Hit ofClass(
      long search, String name, boolean isFile, int from, byte[] buffer) throws IOException {
    return unpack(Native.findClass(search, name, isFile, from, buffer), buffer);
  }

  public static @Nullable Hit ofResource(
      long search, String name, int from, byte @Nullable [] buffer) throws IOException {
    return unpack(Native.findResource(search, name, from, buffer), buffer);
  }

  private static @Nullable Hit unpack(long packed, byte @Nullable [] buffer) {
    if ((packed & HAS_LOG) != 0) {
      Log.drainSoon();
    }
    return (packed & IS_FOUND) == 0 ? null : new Hit(packed, buffer);
  }
}
