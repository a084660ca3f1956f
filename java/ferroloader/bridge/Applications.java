package ferroloader.bridge;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What {@code java} works out from its arguments before it has a class loader. */
public final class Applications {
  private Applications() {}

  /** Those of {@code headers} that the main section of a jar's or a directory's manifest has. */
  public static Map<String, String> mainAttributes(Path jarOrFolder, String... headers)
      throws IOException {
    NativeLibrary.load();
    Packet values = new Packet(mainHeaders(jarOrFolder.toString(), String.join(" ", headers)));
    Map<String, String> found = new HashMap<>();
    for (String header : headers) {
      String value = values.optionalText();
      if (value != null) {
        found.put(header, value);
      }
    }
    return found;
  }

  /** The class path with the jars in place of each wildcard, as in {@code java.class.path}. */
  public static String withoutWildcards(String classPath) {
    NativeLibrary.load();
    return String.join(File.pathSeparator, new Packet(expandWildcards(classPath)).texts());
  }

  /** The elements of a class path in Java's syntax, each as the unescaped path of its URL. */
  public static List<String> urlPaths(String classPath) {
    NativeLibrary.load();
    return new Packet(canonicalPaths(classPath)).texts();
  }

  private static native byte[] mainHeaders(String path, String headers) throws IOException;

  private static native byte[] expandWildcards(String classPath);

  private static native byte[] canonicalPaths(String classPath);
}
