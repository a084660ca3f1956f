package ferroloader.search;

import ferroloader.bridge.NativeIndex;
import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;

/** The {@code jar:} URLs that stand on a class path. */
final class JarUrls {
  /**
   * A nested jar is {@code ferroloader:/path/app.jar/!lib/x.jar}; Rust's {@code address} says why.
   */
  static final String NESTED_PROTOCOL = "ferroloader";

  private JarUrls() {}

  /** A URL that the index has made. It opens without a handler registered for nested jars. */
  static URL parse(String text) throws IOException {
    String file = text.substring("jar:".length());
    return JarHandler.url(file.substring(0, file.indexOf("!/") + 2), file, null, NativeIndex.NONE);
  }

  /**
   * Whether the URL's handler is the JDK's or ours. Any other may give its text another meaning.
   */
  static boolean hasKnownHandler(URL jarUrl) {
    try {
      URLConnection unconnected = jarUrl.openConnection();
      return unconnected instanceof JarConnection
          || unconnected.getClass().getModule() == Object.class.getModule();
    } catch (IOException | IllegalArgumentException unusable) {
      return false;
    }
  }

  /** The {@code file:} URL of the file on disk, given that of a jar which may be nested. */
  static URL onDisk(String jar) throws IOException {
    if (!isNested(jar)) {
      return new URL(jar);
    }
    int end = jar.indexOf("/!");
    return UrlText.fileUrl(
        jar.substring(NESTED_PROTOCOL.length() + 1, end < 0 ? jar.length() : end));
  }

  static boolean isNested(String jar) {
    return jar.startsWith(NESTED_PROTOCOL + ":");
  }
}
