package ferroloader.loading;

/**
 * Arrays for class files on their way to {@code defineClass}, which keeps none. A new array for
 * each class would be most of the garbage that loading makes. Several are in use at once, since
 * defining a class loads its supertypes.
 */
public final class Buffers {
  private static final int SIZE = 64 << 10;

  // Guarded by the class's lock.
  private static final byte[][] IDLE = new byte[8][];
  private static int idleCount;

  private Buffers() {}

  public static synchronized byte[] take() {
    return idleCount > 0 ? IDLE[--idleCount] : new byte[SIZE];
  }

  public static synchronized void giveBack(byte[] buffer) {
    if (idleCount < IDLE.length) {
      IDLE[idleCount++] = buffer;
    }
  }
}
