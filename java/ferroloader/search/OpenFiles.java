package ferroloader.search;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** What a class path must close along with itself. What its users drop is left to the collector. */
final class OpenFiles {
  /** Guarded by this. */
  private final Map<Closeable, Boolean> open = new WeakHashMap<>();

  private volatile boolean isClosed;

  boolean isClosed() {
    return isClosed;
  }

  /** Returns {@code file}; if it comes too late, closes it and fails. */
  <T extends Closeable> T track(T file) throws IOException {
    if (!tryToTrack(file)) {
      file.close();
      throw closed();
    }
    return file;
  }

  synchronized boolean tryToTrack(Closeable file) {
    if (!isClosed) {
      open.put(file, true);
    }
    return !isClosed;
  }

  static IOException closed() {
    return new IOException("The class loader is closed");
  }

  void close() throws IOException {
    List<Closeable> files;
    synchronized (this) {
      isClosed = true;
      files = new ArrayList<>(open.keySet());
      open.clear();
    }
    IOException first = null;
    for (Closeable file : files) {
      try {
        file.close();
      } catch (IOException e) {
        if (first == null) {
          first = e;
        } else {
          first.addSuppressed(e);
        }
      }
    }
    if (first != null) {
      throw first;
    }
  }
}
