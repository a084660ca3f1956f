package ferroloader.url;

import ferroloader.bridge.Internals;
import ferroloader.bridge.Settings;
import ferroloader.jar.OpenFiles;
import ferroloader.jar.OpenJar;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/**
 * Opens a {@code jar:} URL from the jar that its loader has open. The JDK's handler would parse the
 * jar again, perhaps in another version, and keep it open for ever. Parsing, equality and the hash
 * code are left to that handler, so the URL cannot be told from one rebuilt from its text.
 *
 * <p>A URL is no user of its jar, so it keeps no file open.
 */
public final class JarHandler extends URLStreamHandler {
  final OpenJar jar;
  final OpenFiles owner;

  /** Up to and including the {@code !/} behind the jar. */
  final String root;

  /** The file of the URL that was made with this handler; relative URLs inherit the handler. */
  private final String file;

  private final int record;

  private JarHandler(OpenJar jar, OpenFiles owner, String root, String file, int record) {
    this.jar = jar;
    this.owner = owner;
    this.root = root;
    this.file = file;
    this.record = record;
  }

  /** The URL of a record, whose {@code file} starts with {@code root}. */
  public static URL url(OpenJar jar, OpenFiles owner, String root, String file, int record)
      throws MalformedURLException {
    JarHandler handler = new JarHandler(jar, owner, root, file, record);
    URL url = new URL("jar", null, -1, "", handler);
    handler.setURL(url, "jar", "", -1, null, null, file, null, null);
    jar.noteUrl();
    return url;
  }

  /** The unescaped text of a URL, with an unpacked jar under the name of what it was made from. */
  public static String spelledAsInReports(URL url) {
    return Internals.handlerOf(url) instanceof JarHandler ours
            && url.getFile().startsWith(ours.root)
        ? ours.jar.facts.label()
            + "!/"
            + UrlText.unescape(url.getFile().substring(ours.root.length()))
        : UrlText.unescape(url.toString());
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    String wanted = url.getFile();
    if (!wanted.startsWith(root) || "runtime".equals(url.getRef()) || !Settings.isNativeAllowed()) {
      return plain(url).openConnection();
    }
    return new JarConnection(url, this, wanted.equals(file) ? record : -1);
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
