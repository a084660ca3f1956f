package ferroloader.url;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;

/** Names as the JDK's class loaders spell them in URLs. */
public final class UrlText {
  private static final String ESCAPED_PUNCTUATION = " \"#%;<=>?[\\]^`{|}";

  private UrlText() {}

  /** Escapes a name, in lower-case hexadecimal and keeping its slashes. */
  public static String escape(String name) {
    int plain = 0;
    while (plain < name.length() && isKept(name.charAt(plain))) {
      plain++;
    }
    if (plain == name.length()) {
      return name;
    }
    StringBuilder escaped = new StringBuilder();
    for (byte b : name.getBytes(StandardCharsets.UTF_8)) {
      if (isKept(b)) {
        escaped.append((char) b);
      } else {
        escaped
            .append('%')
            .append(Character.forDigit(b >> 4 & 0xF, 16))
            .append(Character.forDigit(b & 0xF, 16));
      }
    }
    return escaped.toString();
  }

  private static boolean isKept(int c) {
    boolean isCommon = (c >= 'a' && c <= 'z') || (c >= '&' && c <= ':') || (c >= 'A' && c <= 'Z');
    return isCommon || (c > ' ' && c < 0x7F && ESCAPED_PUNCTUATION.indexOf(c) < 0);
  }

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
