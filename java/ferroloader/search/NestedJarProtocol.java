package ferroloader.search;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.net.spi.URLStreamHandlerProvider;
import java.security.Permission;
import org.jspecify.annotations.Nullable;

/**
 * Serves the bytes of a nested jar, so that the JDK can open a resource's URL after it has been
 * rebuilt from its text. The JVM finds this provider only on the system class path or module path.
 */
public final class NestedJarProtocol extends URLStreamHandlerProvider {
  /** For {@code ServiceLoader}. */
  public NestedJarProtocol() {}

  @Override
  public @Nullable URLStreamHandler createURLStreamHandler(String protocol) {
    return protocol.equals(JarUrls.NESTED_PROTOCOL) ? Handler.make() : null;
  }

  /** The URL of a jar, nested or not, whether or not the JVM has found this provider. */
  static URL urlOf(String jar) {
    try {
      return new URL(null, jar, JarUrls.isNested(jar) ? Handler.make() : null);
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Handler extends URLStreamHandler {
    /** Typed so that the class is not loaded each time the JVM asks about another protocol. */
    static URLStreamHandler make() {
      return new Handler();
    }

    @Override
    protected URLConnection openConnection(URL url) {
      return new Connection(url);
    }
  }

  private static final class Connection extends URLConnection {
    private final String jar;

    Connection(URL url) {
      super(url);
      jar = UrlText.withoutFragment(url.toString());
    }

    @Override
    public void connect() throws IOException {
      Lease.of(jar, null).close();
    }

    @Override
    public InputStream getInputStream() throws IOException {
      try (Lease lease = Lease.of(jar, null)) {
        return lease.source.openArchive();
      }
    }

    @Override
    public long getLastModified() {
      try {
        return JarUrls.parse("jar:" + jar + "!/").openConnection().getLastModified();
      } catch (IOException e) {
        return 0;
      }
    }

    @Override
    public Permission getPermission() throws IOException {
      return JarUrls.onDisk(jar).openConnection().getPermission();
    }
  }
}
