package ferroloader.search;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * One element of a class path, as the JVM sees it. Each method takes a hit in this element, and
 * returns null where the element turns out not to have the name after all.
 */
abstract class Source {
  final SearchPath search;

  /** The location in the code source of its classes. */
  final URL location;

  final CodeSource unsigned;

  /** The packages that are defined, and that this element may add classes to. */
  final Set<String> admittedPackages = ConcurrentHashMap.newKeySet();

  Source(SearchPath search, URL location) {
    this.search = search;
    this.location = location;
    unsigned = new CodeSource(location, (CodeSigner[]) null);
  }

  abstract @Nullable URL url(long hit, String name) throws IOException;

  /** A stream that ends with the class path. */
  abstract @Nullable InputStream open(long hit, String name) throws IOException;

  @Nullable ClassFile classFile(long hit, String className) throws IOException {
    return new ClassFile(this, hit, className);
  }

  /** See {@link ClassFile#manifest}. */
  @Nullable Manifest manifest(String packageName, boolean isWhole) throws IOException {
    return null;
  }
}
