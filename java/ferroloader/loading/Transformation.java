package ferroloader.loading;

import ferroloader.ClassTransformer;
import ferroloader.source.ClassFile;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A loader's transformers, in order. */
public final class Transformation {
  private final List<ClassTransformer> transformers;

  /** The thread and the class name of each call that has not returned. */
  private final Set<List<Object>> underWay = ConcurrentHashMap.newKeySet();

  public Transformation(List<ClassTransformer> transformers) {
    this.transformers = transformers;
  }

  /**
   * No class keeps its signers, changed or not, because the JVM refuses a package that has classes
   * both with and without them.
   */
  public ClassFile apply(String className, ClassFile file) {
    List<Object> call = List.of(Thread.currentThread(), className);
    if (!underWay.add(call)) {
      throw new ClassCircularityError(className + " is loaded by its own transformation");
    }
    byte[] bytes = file.bytes();
    int length = file.length();
    try {
      for (ClassTransformer transformer : transformers) {
        bytes = transformer.transform(className, Arrays.copyOf(bytes, length));
        length = Objects.requireNonNull(bytes, "The transformer returned null").length;
      }
    } catch (Exception | LinkageError e) {
      throw failure(className, e);
    } finally {
      underWay.remove(call);
    }
    CodeSource unsigned = new CodeSource(file.codeSource().getLocation(), (CodeSigner[]) null);
    return new ClassFile(bytes, length, unsigned, file.manifest());
  }

  /** No {@code ClassNotFoundException}, which would pass for the class's absence. */
  public static LinkageError failure(String className, Throwable cause) {
    return new LinkageError("Could not transform " + className + ": " + cause, cause);
  }
}
