package ferroloader.search;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/** A directory. Its resources have the JDK's own {@code file:} URLs. */
final class DirectorySource extends Source {
  private DirectorySource(SearchPath search, URL location) {
    super(search, location);
  }

  static Source of(SearchPath search, URL location) {
    return new DirectorySource(search, location);
  }

  @Override
  @Nullable URL url(long hit, String name) throws IOException {
    String escaped = UrlText.escape(name);
    // Without the dot, the start of "a:b.txt" would be taken for a scheme.
    boolean hasColon = name.indexOf(':') >= 0 && !name.startsWith("/");
    URL url = new URL(location, hasColon ? "./" + escaped : escaped);
    // URL's way with dots can lead outside where the file system's does not, as for "..r/..".
    boolean isInside =
        !name.contains("..") || url.getFile().startsWith(new URL(location, ".").getFile());
    return isInside ? url : null;
  }

  @Override
  @Nullable InputStream open(long hit, String name) throws IOException {
    // A URL drops ".." by its text and the file system by its links, and the JDK reads the URL.
    byte[] bytes = name.contains("..") ? null : search.index.readIfSmall(hit, name);
    if (bytes != null) {
      return BytesStream.of(bytes, search.openFiles);
    }
    URL url = url(hit, name);
    return url == null ? null : search.open(url, false);
  }
}
