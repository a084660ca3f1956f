package ferroloader.search;

import ferroloader.bridge.NativeIndex;
import java.io.BufferedInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.security.Permission;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** A connection to an entry that Rust reads. It opens a {@code JarFile} only if asked for one. */
final class JarConnection extends JarURLConnection {
  private final String jar;
  private final @Nullable JarSource loaders;
  private final long knownHit;
  private final String escapedEntry;
  private @Nullable JarFile jarFile;
  private @Nullable JarEntry jarEntry;

  /** Whether no loader will close {@link #jarFile}, so that closing the stream must. */
  private boolean ownsJarFile;

  private JarConnection(URL url, String jar, @Nullable JarSource loaders, long knownHit)
      throws IOException {
    // The superclass would misread a "!/" in the jar's path, and look up a handler for nested jars.
    super(JarHandler.url("file:/!/", "file:/!/", null, NativeIndex.NONE));
    this.url = url;
    this.jar = jar;
    this.loaders = loaders;
    this.knownHit = knownHit;
    escapedEntry = url.getFile().substring(jar.length() + 2);
    useCaches = getDefaultUseCaches("jar");
  }

  static URLConnection of(URL url, String jar, @Nullable JarSource loaders, long knownHit)
      throws IOException {
    return new JarConnection(url, jar, loaders, knownHit);
  }

  @Override
  public void connect() throws IOException {
    try (Lease lease = Lease.of(jar, loaders)) {
      if (!escapedEntry.isEmpty()) {
        hit(lease);
      }
    }
  }

  private long hit(Lease lease) throws IOException {
    if (lease.isBorrowed && knownHit != NativeIndex.NONE) {
      return knownHit;
    }
    String name = getEntryName();
    if (name == null) {
      throw new IOException(url + " names no entry");
    }
    long hit = lease.find(name);
    if (hit == NativeIndex.NONE) {
      throw new FileNotFoundException(lease.source.element.label + "!/" + name + ": no such entry");
    }
    return hit;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    Lease lease = Lease.of(jar, loaders);
    try {
      InputStream content = lease.source.open(hit(lease), (OpenFiles) null);
      if (!lease.isBorrowed) {
        content = new GuardedStream(content, lease.source.search.openFiles, lease);
      }
      return ownsJarFile
          ? new GuardedStream(content, lease.source.search.openFiles, jarFile)
          : content;
    } catch (IOException | RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  /** Each connection has its own, so whoever closes it disturbs nobody else. */
  @Override
  public JarFile getJarFile() throws IOException {
    if (jarFile == null) {
      connect();
      Lease lease = Lease.of(jar, loaders);
      JarSource source = lease.source;
      boolean isLoaders = lease.isBorrowed && getUseCaches();
      if (source.element.isNested && !source.element.isSigned) {
        jarFile = NestedJarFile.of(lease);
      } else {
        try (lease) {
          if (isLoaders && !source.element.isNested) {
            source.ownJarFile(); // While one is open, the JDK need not parse the jar for the next.
          }
          jarFile = JarFiles.open(source);
        }
      }
      ownsJarFile = !isLoaders || !source.search.openFiles.tryToTrack(jarFile);
    }
    return jarFile;
  }

  @Override
  public @Nullable JarEntry getJarEntry() throws IOException {
    String name = getEntryName();
    if (jarEntry == null && name != null) {
      jarEntry = getJarFile().getJarEntry(name);
    }
    return jarEntry;
  }

  @Override
  public @Nullable String getEntryName() {
    return escapedEntry.isEmpty() ? null : UrlText.unescape(escapedEntry);
  }

  @Override
  public URL getJarFileURL() {
    return NestedJarProtocol.urlOf(jar);
  }

  @Override
  public Object getContent() throws IOException {
    return escapedEntry.isEmpty() ? getJarFile() : super.getContent();
  }

  @Override
  public long getContentLengthLong() {
    if (escapedEntry.isEmpty()) {
      return super.getContentLengthLong();
    }
    try (Lease lease = Lease.of(jar, loaders)) {
      return lease.index().describeEntry(hit(lease)).size;
    } catch (IOException e) {
      return -1;
    }
  }

  @Override
  public String getContentType() {
    String name = getEntryName();
    if (name == null) {
      return "x-java/jar";
    }
    String type;
    try (Lease lease = Lease.of(jar, loaders);
        InputStream content = lease.source.open(hit(lease), (OpenFiles) null)) {
      type = guessContentTypeFromStream(new BufferedInputStream(content));
    } catch (IOException e) {
      type = null;
    }
    type = type != null ? type : guessContentTypeFromName(name);
    return type != null ? type : "content/unknown";
  }

  /** The jar's, in whole seconds as in a header. */
  @Override
  public long getLastModified() {
    try (Lease lease = Lease.of(jar, loaders)) {
      return lease.source.element.lastModified / 1000 * 1000;
    } catch (IOException e) {
      return 0;
    }
  }

  /** The headers of the file on disk. */
  @Override
  public @Nullable String getHeaderField(String name) {
    try {
      URLConnection file = JarUrls.onDisk(jar).openConnection();
      String value = file.getHeaderField(name);
      file.getInputStream().close(); // Asking for a header has opened it.
      return value;
    } catch (IOException e) {
      return null;
    }
  }

  /** To read the file on disk. The superclass would ask for every permission. */
  @Override
  public Permission getPermission() throws IOException {
    return JarUrls.onDisk(jar).openConnection().getPermission();
  }
}
