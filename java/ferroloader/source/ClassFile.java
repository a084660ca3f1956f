package ferroloader.source;

import ferroloader.bridge.Hit;
import ferroloader.bridge.Native;
import java.io.IOException;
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

  /** Has Rust read the class, unless it has already. */
  static ClassFile read(
      long search,
      Hit hit,
      String name,
      boolean isFile,
      CodeSource codeSource,
      @Nullable Manifest manifest)
      throws IOException {
    if (hit.bytes != null) {
      return new ClassFile(hit.bytes, hit.length, codeSource, manifest);
    }
    byte[] bytes = Native.readClass(search, hit.element, hit.record, fileOf(name, isFile));
    return new ClassFile(bytes, codeSource, manifest);
  }

  static String fileOf(String name, boolean isFile) {
    return isFile ? name : name.replace('.', '/').concat(".class");
  }
}
