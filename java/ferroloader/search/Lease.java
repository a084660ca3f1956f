package ferroloader.search;

import ferroloader.bridge.NativeIndex;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * The use of a jar by a URL: its loader's if that is still open, else one opened for the purpose.
 */
final class Lease implements Closeable {
  final JarSource source;

  /** Whether the jar is a loader's. */
  final boolean isBorrowed;

  private Lease(JarSource source, boolean isBorrowed) {
    this.source = source;
    this.isBorrowed = isBorrowed;
  }

  static Lease of(String jar, @Nullable JarSource loaders) throws IOException {
    if (loaders != null && !loaders.search.openFiles.isClosed()) {
      return new Lease(loaders, true);
    }
    SearchPath search = new SearchPath(null, true);
    try {
      search.add(JarUrls.isNested(jar) ? JarUrls.parse("jar:" + jar + "!/") : new URL(jar));
      search.index.require(0, 1);
      if (search.source(NativeIndex.hit(0, 0)) instanceof JarSource source) {
        return new Lease(source, false);
      }
      throw new IOException(jar + " is not the URL of a local jar");
    } catch (IOException e) {
      search.close();
      throw e;
    }
  }

  NativeIndex index() {
    return source.search.index;
  }

  /** The hit for the entry that is really called {@code name}, or none. */
  long find(String name) throws IOException {
    return index().findEntry(source.element.position, name);
  }

  @Override
  public void close() throws IOException {
    if (!isBorrowed) {
      source.search.close();
    }
  }
}
