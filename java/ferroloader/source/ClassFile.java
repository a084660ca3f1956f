package ferroloader.source;

import ferroloader.bridge.Hit;
import java.security.CodeSource;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * All that a loader needs to define a class.
 *
 * @param bytes start with the class file; they may be the caller's buffer
 * @param length of the class file
 * @param codeSource where it is from, and who signed it
 * @param manifest describes its package
 */
public record ClassFile(
    byte[] bytes, int length, CodeSource codeSource, @Nullable Manifest manifest) {
  ClassFile(byte[] bytes, CodeSource codeSource, @Nullable Manifest manifest) {
    this(bytes, bytes.length, codeSource, manifest);
  }

  /** Null unless Rust has read the class. */
  static @Nullable ClassFile of(Hit hit, CodeSource codeSource, @Nullable Manifest manifest) {
    byte[] bytes = hit.bytes();
    return bytes == null ? null : new ClassFile(bytes, hit.length(), codeSource, manifest);
  }
}
