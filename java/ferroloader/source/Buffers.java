package ferroloader.source;

import java.util.ArrayDeque;

/**
 * Arrays for class files on their way to {@code defineClass}, which keeps none. A new array for
 * each class would be most of the garbage that loading makes. Several are in use at once, since
 * defining a class loads its supertypes.
 */
public final class Buffers {
  private static final int SIZE = 64 << 10;
  private static final int MOST_KEPT = 8;

  /** Guarded by the class's lock. */
  private static final ArrayDeque<byte[]> IDLE = new ArrayDeque<>();

  private Buffers() {}

  public static synchronized byte[] take() {
    byte[] idle = IDLE.pollLast();
    return idle != null ? idle : new byte[SIZE];
  }

  public static synchronized void giveBack(byte[] buffer) {
    if (IDLE.size() < MOST_KEPT) {
      IDLE.addLast(buffer);
    }
  }
}
