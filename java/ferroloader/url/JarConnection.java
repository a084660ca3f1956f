package ferroloader.url;

import ferroloader.jar.OpenJar;
import java.io.BufferedInputStream;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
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
  private final JarHandler handler;
  private final int knownRecord;
  private final String escapedEntry;
  private @Nullable JarFile jarFile;
  private @Nullable JarEntry jarEntry;

  JarConnection(URL url, JarHandler handler, int knownRecord) throws IOException {
    // The superclass would misread a "!/" in the jar's path.
    super(new URL("jar", "", -1, "file:/!/", handler));
    this.url = url;
    this.handler = handler;
    this.knownRecord = knownRecord;
    escapedEntry = url.getFile().substring(handler.root.length());
    useCaches = getDefaultUseCaches("jar");
  }

  /** The loader's version of the jar while that is open, and from then on the file as it is. */
  private OpenJar use() throws IOException {
    OpenJar loaders = handler.jar;
    return !handler.owner.isClosed() && loaders.retain()
        ? loaders
        : OpenJar.open(loaders.facts.path());
  }

  private int record(OpenJar jar) throws IOException {
    if (jar == handler.jar && knownRecord >= 0) {
      return knownRecord;
    }
    String name = getEntryName();
    if (name == null) {
      throw new IOException(url + " names no entry");
    }
    int record = jar.find(name);
    if (record < 0) {
      throw new FileNotFoundException(jar.facts.label() + "!/" + name + ": no such entry");
    }
    return record;
  }

  @Override
  public void connect() throws IOException {
    try (OpenJar jar = use()) {
      if (!escapedEntry.isEmpty()) {
        record(jar);
      }
    }
  }

  @Override
  public InputStream getInputStream() throws IOException {
    InputStream content;
    try (OpenJar jar = use()) {
      content = jar.stream(record(jar), handler.owner, false);
      if (jar.facts.isSigned()) {
        entryIn(jar); // Only the verifier that sees the bytes knows their signers.
      }
    }
    if (useCaches && !handler.owner.isClosed()) {
      return content;
    }
    return new FilterInputStream(content) {
      @Override
      public void close() throws IOException {
        in.close();
        if (jarFile != null) {
          jarFile.close();
        }
      }
    };
  }

  /** Each connection has its own, so whoever closes it disturbs nobody else. */
  @Override
  public JarFile getJarFile() throws IOException {
    if (jarFile == null) {
      connect();
      try (OpenJar jar = use()) {
        jar.verifier(); // While one is open, the JDK need not parse the jar for the next.
        jarFile = jar.newJarFile();
      }
      handler.owner.tryToTrack(jarFile);
    }
    return jarFile;
  }

  @Override
  public @Nullable JarEntry getJarEntry() throws IOException {
    if (jarEntry == null && !escapedEntry.isEmpty()) {
      try (OpenJar jar = use()) {
        entryIn(jar);
      }
    }
    return jarEntry;
  }

  private void entryIn(OpenJar jar) throws IOException {
    JarFile verifier = jar.verifier();
    jarEntry = verifier.getJarEntry(jar.describe(record(jar)).name());
    if (jar != handler.jar) {
      verifier.getManifest(); // The entry's attributes are asked for after the jar has closed.
    }
  }

  @Override
  public @Nullable String getEntryName() {
    return escapedEntry.isEmpty() ? null : UrlText.unescape(escapedEntry);
  }

  @Override
  public URL getJarFileURL() {
    return UrlText.parse(handler.root.substring(0, handler.root.length() - "!/".length()));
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
    try (OpenJar jar = use()) {
      return jar.describe(record(jar)).size();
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
    try (OpenJar jar = use();
        InputStream content = jar.stream(record(jar), handler.owner, false)) {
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
    try (OpenJar jar = use()) {
      return jar.facts.lastModified() / 1000 * 1000;
    } catch (IOException e) {
      return 0;
    }
  }

  /** The headers of the file on disk. */
  @Override
  public @Nullable String getHeaderField(String name) {
    try {
      URLConnection file = getJarFileURL().openConnection();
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
    return getJarFileURL().openConnection().getPermission();
  }
}
