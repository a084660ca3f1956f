package ferroloader.bridge;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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

  /** The jars that {@code folder/*} stands for, in {@code java}'s order; any other path itself. */
  public static List<Path> expand(Path path) throws IOException {
    NativeLibrary.load();
    List<Path> paths = new ArrayList<>();
    for (String jar : new Packet(expandWildcard(path.toString())).texts()) {
      paths.add(Path.of(jar));
    }
    return paths;
  }

  /** The elements of a class path in Java's syntax, each as the unescaped path of its URL. */
  public static List<String> urlPaths(String classPath) {
    NativeLibrary.load();
    return new Packet(canonicalPaths(classPath)).texts();
  }

  private static native byte[] mainHeaders(String path, String headers) throws IOException;

  private static native byte[] expandWildcard(String path) throws IOException;

  private static native byte[] canonicalPaths(String classPath);
}
