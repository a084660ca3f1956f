package ferroloader;

/** Rewrites classes before they are defined. See {@link LoaderBuilder#transform}. */
@FunctionalInterface
public interface ClassTransformer {
  /**
   * Rewrites one class. It may be called on several threads at once, and may load other classes.
   *
   * @param className the binary name
   * @param bytes exactly the class file, in an array that is the transformer's to keep or change
   * @return the class file to define
   * @throws Exception if it fails, which becomes a {@link LinkageError} that names the class
   */
  byte[] transform(String className, byte[] bytes) throws Exception;
}
