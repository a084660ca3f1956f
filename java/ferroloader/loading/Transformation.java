package ferroloader.loading;

import ferroloader.ClassTransformer;
import ferroloader.source.ClassFile;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A loader's transformers, in order. */
public record Transformation(List<ClassTransformer> transformers) {
  /**
   * No class keeps its signers, changed or not, because the JVM refuses a package that has classes
   * both with and without them.
   */
  public ClassFile apply(String className, ClassFile file) {
    byte[] bytes = file.bytes();
    int length = file.length();
    for (ClassTransformer transformer : transformers) {
      try {
        bytes = transformer.transform(className, Arrays.copyOf(bytes, length));
        length = Objects.requireNonNull(bytes, "The transformer returned null").length;
      } catch (Exception e) {
        throw failure(className, e);
      }
    }
    CodeSource unsigned = new CodeSource(file.codeSource().getLocation(), (CodeSigner[]) null);
    return new ClassFile(bytes, length, unsigned, file.manifest());
  }

  /** No {@code ClassNotFoundException}, which would pass for the class's absence. */
  public static LinkageError failure(String className, Throwable cause) {
    return new LinkageError("Could not transform " + className + ": " + cause, cause);
  }
}
