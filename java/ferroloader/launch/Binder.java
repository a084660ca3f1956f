package ferroloader.launch;

/**
 * Binds the engine's native methods. The JVM lets only the bootstrap loader's code do that quietly
 * for a class in {@code java.base}, so this one is defined there too, but outside that module.
 */
final class Binder {
  private Binder() {}

  static void run(Class<?> natives) {
    bind(natives);
  }

  private static native void bind(Class<?> natives);
}
