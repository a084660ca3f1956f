package ferroloader.jar;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What a class path must close along with itself. What its users drop is left to the collector. */
public final class OpenFiles {
  /** Of classes and resources, from the class path and through its URLs. */
  public final AtomicLong bytesRead = new AtomicLong();

  /** Guarded by this. */
  private final Map<Closeable, Boolean> open = new WeakHashMap<>();

  private volatile boolean isClosed;

  public boolean isClosed() {
    return isClosed;
  }

  /**
   * A stream from any URL. If this is still open, the stream ends with it.
   *
   * @param mayCache whether a local jar may stay in the JDK's cache, because it lives as long
   *     anyway
   */
  public InputStream open(URL url, boolean mayCache) throws IOException {
    URLConnection connection = url.openConnection();
    if (!mayCache && url.getProtocol().equals("jar") && url.getFile().startsWith("file:")) {
      connection.setUseCaches(false);
    }
    InputStream stream = connection.getInputStream();
    tryToTrack(stream); // The parent still answers after close().
    return stream;
  }

  /** Returns {@code file}; if it comes too late, closes it and fails. */
  public <T extends Closeable> T track(T file) throws IOException {
    if (!tryToTrack(file)) {
      file.close();
      throw closed();
    }
    return file;
  }

  public synchronized boolean tryToTrack(Closeable file) {
    if (!isClosed) {
      open.put(file, true);
    }
    return !isClosed;
  }

  public static IOException closed() {
    return new IOException("The class loader is closed");
  }

  public void close() throws IOException {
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
