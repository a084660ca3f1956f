package ferroloader.bridge;

import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An element that has a name. One crossing finds it and, where it can, reads it too.
 *
 * @param element its place in the search order; -1 in a miss that only reports log records
 * @param record the entry in its jar; -1 if Rust knows of none
 * @param bytes start with the entry, if it has been read
 * @param length of the entry in those
 * @param spelling an unread resource's in its URL, unless that is its name
 * @param hasLog whether log records wait
 */
public record Hit(
    int element,
    int record,
    byte @Nullable [] bytes,
    int length,
    @Nullable String spelling,
    boolean hasLog) {
  /** The first from element {@code from} on for a class, by its binary name or by its file's. */
  public static @Nullable Hit ofClass(
      long search, String name, boolean isFile, int from, byte @Nullable [] buffer)
      throws IOException {
    return logged(
        Native.findClass(search, Objects.requireNonNull(name), isFile, from, buffer, Hit.class));
  }

  public static @Nullable Hit ofResource(long search, String name, int from, boolean wantsBytes)
      throws IOException {
    return logged(
        Native.findResource(search, Objects.requireNonNull(name), from, wantsBytes, Hit.class));
  }

  private static @Nullable Hit logged(@Nullable Object found) {
    Hit hit = (Hit) found;
    if (hit != null && hit.hasLog) {
      Log.passOn();
    }
    return hit == null || hit.element < 0 ? null : hit;
  }

  public String inUrl(String name) {
    return spelling != null ? spelling : name;
  }
}
