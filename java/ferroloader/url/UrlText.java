package ferroloader.url;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;

/** URLs from text, and text from URLs. */
public final class UrlText {
  private UrlText() {}

  /** Undoes escapes. Text with a bare percent sign was never escaped, and stays as it is. */
  public static String unescape(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2b"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException barePercent) {
      return text;
    }
  }

  public static String withoutFragment(String url) {
    int hash = url.indexOf('#');
    return hash < 0 ? url : url.substring(0, hash);
  }

  /** For text that has been a URL's before. */
  public static URL parse(String url) {
    try {
      return new URL(url);
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static URL fileUrl(String escapedPath) {
    try {
      return new URL("file", "", -1, escapedPath);
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
