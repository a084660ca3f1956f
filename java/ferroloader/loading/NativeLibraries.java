package ferroloader.loading;

import ferroloader.bridge.Native;
import ferroloader.bridge.Settings;
import ferroloader.source.Search;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plugin's folders of native libraries. The JVM lets only one loader have a file, so each loader
 * copies a folder when it first needs it: all of it, since libraries find each other there.
 */
public final class NativeLibraries {
  private final List<File> folders;
  private final Search search;

  /** Guarded by this. */
  private final Map<File, String> copies = new HashMap<>();

  public NativeLibraries(List<File> folders, Search search) {
    this.folders = List.copyOf(folders);
    this.search = search;
  }

  public static void check(List<File> folders) throws IOException {
    for (File folder : folders) {
      if (folder.list() == null) {
        throw new FileNotFoundException(folder + ": not a readable folder of native libraries");
      }
    }
  }

  /** The path of this loader's copy, or null if no folder has the library. */
  public synchronized @Nullable String find(String name) {
    String file = System.mapLibraryName(name);
    for (File folder : folders) {
      if (new File(copies.getOrDefault(folder, folder.getPath()), file).isFile()) {
        return new File(copyOf(folder), file).getPath();
      }
    }
    return null;
  }

  private String copyOf(File folder) {
    try {
      String copy = copies.get(folder);
      if (copy == null) {
        copy = Native.copyFiles(search.handle, folder.getPath(), Settings.temporaryFolder());
        copies.put(folder, copy);
      }
      return copy;
    } catch (IOException e) {
      throw (Error) new UnsatisfiedLinkError("Could not copy " + folder + ": " + e).initCause(e);
    }
  }
}
