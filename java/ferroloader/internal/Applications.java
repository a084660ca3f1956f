package ferroloader.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code java} works out from its arguments before it has a class loader. */
public final class Applications {
  private Applications() {}

  /** A header from the main section of the manifest of a jar or a directory. */
  public static @Nullable String mainAttribute(Path jarOrFolder, String header) throws IOException {
    NativeLibrary.load();
    return new Packet(mainHeader(jarOrFolder.toString(), header)).optionalText();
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

  private static native byte[] mainHeader(String path, String header) throws IOException;

  private static native byte[] expandWildcard(String path) throws IOException;

  private static native byte[] canonicalPaths(String classPath);
}
