package ferroloader.source;

import ferroloader.bridge.Hit;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One element of a class path, as the JVM sees it. Each method takes a hit in this element, and
 * returns null where the element turns out not to have the name after all.
 */
interface Source {
  /** The name is a binary one, or that of the class's file. */
  @Nullable ClassFile classFile(Hit hit, String name, boolean isFile) throws IOException;

  @Nullable URL url(Hit hit, String name) throws IOException;

  default Enumeration<URL> urls(Hit hit, String name) throws IOException {
    URL url = url(hit, name);
    return Collections.enumeration(url == null ? List.of() : List.of(url));
  }

  /** For a resource that Rust has not read. The stream ends with the class path. */
  @Nullable InputStream open(Hit hit, String name) throws IOException;
}
