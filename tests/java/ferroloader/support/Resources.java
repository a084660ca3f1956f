package ferroloader.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Short forms for making URLs and reading resources. */
public final class Resources {
  private Resources() {}

  /** The URLs of paths. A directory must exist already for its URL to end in a slash. */
  public static URL[] urls(Path... paths) throws MalformedURLException {
    URL[] urls = new URL[paths.length];
    for (int i = 0; i < paths.length; i++) {
      urls[i] = paths[i].toUri().toURL();
    }
    return urls;
  }

  /** Reads a stream to its end and closes it. */
  public static byte[] bytes(InputStream stream) throws IOException {
    assertNotNull(stream, "no such resource");
    try (stream) {
      return stream.readAllBytes();
    }
  }

  /** Reads a stream of UTF-8 to its end and closes it. */
  public static String text(InputStream stream) throws IOException {
    return new String(bytes(stream), UTF_8);
  }

  /** The text of each copy of a resource, in the loader's order. */
  public static List<String> texts(ClassLoader loader, String name) throws IOException {
    List<String> texts = new ArrayList<>();
    for (URL url : Collections.list(loader.getResources(name))) {
      texts.add(text(url.openStream()));
    }
    return texts;
  }
}
