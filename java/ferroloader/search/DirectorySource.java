package ferroloader.search;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;

/** A directory. Its resources have the JDK's own {@code file:} URLs. */
final class DirectorySource extends Source {
  private DirectorySource(SearchPath search, URL location) {
    super(search, location);
  }

  static Source of(SearchPath search, URL location) {
    return new DirectorySource(search, location);
  }

  @Override
  URL url(long hit, String name) throws IOException {
    String escaped = UrlText.escape(name);
    // Without the dot, the start of "a:b.txt" would be taken for a scheme.
    boolean hasColon = name.indexOf(':') >= 0 && !name.startsWith("/");
    return new URL(location, hasColon ? "./" + escaped : escaped);
  }

  @Override
  InputStream open(long hit, String name) throws IOException {
    // A URL drops ".." by its text and the file system by its links, and the JDK reads the URL.
    byte[] bytes = name.contains("..") ? null : search.index.readIfSmall(hit, name);
    if (bytes != null) {
      return BytesStream.of(bytes, search.openFiles);
    }
    try {
      return search.open(url(hit, name), false);
    } catch (IllegalArgumentException unescapedPercent) {
      throw new IOException(location + " is not a valid URL", unescapedPercent);
    }
  }
}
