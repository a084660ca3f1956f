package ferroloader.search;

import ferroloader.bridge.NativeIndex;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import org.jspecify.annotations.Nullable;

/**
 * Opens a {@code jar:} URL from the jar that its loader has open. The JDK's handler would parse the
 * jar again, perhaps in another version, and keep it open for ever. Parsing, equality and the hash
 * code are left to that handler, so the URL cannot be told from one rebuilt from its text.
 */
final class JarHandler extends URLStreamHandler {
  /** Up to and including the {@code !/} behind the jar. */
  private final String root;

  /** The file of the URL that was made with this handler; relative URLs inherit the handler. */
  private final String file;

  private final long hit;
  private final @Nullable WeakReference<JarSource> source;

  private JarHandler(
      String root, String file, @Nullable WeakReference<JarSource> source, long hit) {
    this.root = root;
    this.file = file;
    this.source = source;
    this.hit = hit;
  }

  static URL url(String root, String file, @Nullable WeakReference<JarSource> source, long hit)
      throws MalformedURLException {
    JarHandler handler = new JarHandler(root, file, source, hit);
    URL url = new URL("jar", null, -1, "", handler);
    handler.setURL(url, "jar", "", -1, null, null, file, null, null);
    return url;
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    String wanted = url.getFile();
    String jar = root.substring(0, root.length() - 2);
    boolean wantsVersions = "runtime".equals(url.getRef()) && !JarUrls.isNested(jar);
    if (!wanted.startsWith(root) || wantsVersions) {
      return plain(url).openConnection();
    }
    JarSource open = source == null ? null : source.get();
    return JarConnection.of(url, jar, open, wanted.equals(file) ? hit : NativeIndex.NONE);
  }

  @Override
  protected void parseURL(URL url, String spec, int start, int limit) {
    try {
      URL parsed = new URL(url.getPath() == null ? null : plain(url), spec);
      setURL(
          url,
          "jar",
          parsed.getHost(),
          -1,
          null,
          null,
          parsed.getPath(),
          parsed.getQuery(),
          parsed.getRef());
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  @Override
  protected boolean sameFile(URL one, URL other) {
    return "jar".equals(other.getProtocol())
        && (one.getFile().equals(other.getFile()) || plain(one).sameFile(other));
  }

  @Override
  protected int hashCode(URL url) {
    return plain(url).hashCode();
  }

  /** The same URL with the JVM's own handler. */
  private static URL plain(URL url) {
    try {
      String fragment = url.getRef() == null ? "" : "#" + url.getRef();
      return new URL("jar", "", -1, url.getFile() + fragment);
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
