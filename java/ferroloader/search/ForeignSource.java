package ferroloader.search;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/** A URL of a scheme that Rust does not read. A JDK loader over that one URL does the finding. */
final class ForeignSource extends Source {
  private final URLClassLoader finder;

  /** Whether the JDK takes the URL for a jar, with a manifest and signers, or for a folder. */
  private final boolean isJar;

  private ForeignSource(SearchPath search, URL location) throws IOException {
    super(search, location);
    finder = search.openFiles.track(new URLClassLoader(new URL[] {location}, null, search.factory));
    String file = location.getFile();
    isJar =
        file == null
            || !file.endsWith("/")
            || (location.getProtocol().equals("jar")
                && file.endsWith("!/")
                && JarUrls.hasKnownHandler(location));
  }

  static Source of(SearchPath search, URL location) throws IOException {
    return new ForeignSource(search, location);
  }

  @Override
  @Nullable URL url(long hit, String name) throws IOException {
    try {
      return finder.findResource(name);
    } catch (IllegalStateException e) {
      throw GuardedStream.unlessOpen(search.openFiles, e);
    }
  }

  /** There are several if the jar has a {@code Class-Path}. */
  Enumeration<URL> urls(String name) throws IOException {
    return finder.findResources(name);
  }

  @Override
  @Nullable InputStream open(long hit, String name) throws IOException {
    URLConnection connection = connect(hit, name);
    return connection == null ? null : search.openFiles.track(content(connection));
  }

  @Override
  @Nullable ClassFile classFile(long hit, String className) throws IOException {
    URLConnection connection = connect(hit, className.replace('.', '/').concat(".class"));
    if (connection == null) {
      return null;
    }
    ClassFile found = new ClassFile(this, hit, className);
    if (!isJar || !(connection instanceof JarURLConnection jar)) {
      return new JdkClassFile(found, location, content(connection), null, null);
    }
    try {
      String jarUrl = UrlText.withoutFragment(jar.getJarFileURL().toString());
      URL origin = jarUrl.equals(location.toString()) ? location : new URL(jarUrl);
      return new JdkClassFile(found, origin, content(jar), jar.getManifest(), jar.getJarEntry());
    } catch (IllegalStateException e) {
      throw GuardedStream.unlessOpen(search.openFiles, e);
    }
  }

  private @Nullable URLConnection connect(long hit, String name) throws IOException {
    URL url = url(hit, name);
    // With this fragment the JDK's cache gives the jar that the finder has fetched, and will close.
    return url == null ? null : (isJar ? new URL(url, "#runtime") : url).openConnection();
  }

  private InputStream content(URLConnection connection) throws IOException {
    try {
      InputStream content = connection.getInputStream();
      if (!isJar && connection instanceof JarURLConnection jar) {
        search.openFiles.track(jar.getJarFile());
      }
      return new GuardedStream(content, search.openFiles, null);
    } catch (IllegalStateException e) {
      throw GuardedStream.unlessOpen(search.openFiles, e);
    }
  }
}
