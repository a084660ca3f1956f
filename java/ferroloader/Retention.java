package ferroloader;

import java.util.List;

/**
 * What keeps a class loader alive. It prints as one line, such as {@code static Host.listeners ->
 * java.util.ArrayList.elementData -> java.lang.Object[] -> com.acme.Plugin -> its loader}.
 *
 * @param kind how firmly the loader is held
 * @param path the steps from a root to the loader, which name classes, fields, methods and threads
 */
public record Retention(Kind kind, List<String> path) {
  /** How firmly a loader is held. */
  public enum Kind {
    /** The loader has gone. The path is empty. */
    COLLECTED,
    /** The path is of strong references: a leak. */
    STRONG,
    /** Every path has a soft reference, which the collector clears when memory runs short. */
    SOFT,
    /**
     * The loader is still there, and no path was found. If the search met its limits, the path is
     * the end of one, and starts with {@code ...}; otherwise it is empty.
     */
    UNKNOWN
  }

  /** Copies the path. */
  public Retention {
    path = List.copyOf(path);
  }

  /** For the native library. */
  private Retention(String kind, String[] path) {
    this(Kind.valueOf(kind), List.of(path));
  }

  @Override
  public String toString() {
    String steps = String.join(" -> ", path);
    return switch (kind) {
      case COLLECTED -> "the loader has been collected";
      case STRONG -> steps;
      case SOFT -> "only softly reachable: " + steps;
      case UNKNOWN ->
          path.isEmpty()
              ? "no path to the loader was found, but it has not been collected yet"
              : "the search met its limits: " + steps;
    };
  }
}
