package ferroloader.source;

import ferroloader.bridge.Hit;
import ferroloader.jar.OpenFiles;
import ferroloader.url.UrlText;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.net.URLStreamHandlerFactory;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Enumeration;
import java.util.jar.JarEntry;
import org.jspecify.annotations.Nullable;

/**
 * A URL of a scheme that Rust does not read. A JDK loader over that one URL does the finding. This
 * is that loader's handler factory, by which the engine in place knows to leave it alone.
 */
public final class ForeignSource implements Source, URLStreamHandlerFactory {
  private final OpenFiles owner;
  private final URL location;
  private final @Nullable URLStreamHandler jarHandler;
  private final URLClassLoader finder;

  /** Whether the JDK takes the URL for a jar, with a manifest and signers, or for a folder. */
  private final boolean isJar;

  ForeignSource(OpenFiles owner, URL location, @Nullable URLStreamHandler jarHandler)
      throws IOException {
    this.owner = owner;
    this.location = location;
    this.jarHandler = jarHandler;
    finder = owner.track(new URLClassLoader(new URL[] {location}, null, this));
    String file = location.getFile();
    isJar =
        file == null
            || !file.endsWith("/")
            || (file.endsWith("!/") && Search.protocolOf(location).equals("jar"));
  }

  @Override
  public @Nullable URLStreamHandler createURLStreamHandler(String protocol) {
    return jarHandler;
  }

  @Override
  public @Nullable ClassFile classFile(Hit hit, String name, boolean isFile) throws IOException {
    URLConnection connection = connect(hit, isFile ? name : name.replace('.', '/') + ".class");
    if (connection == null) {
      return null;
    }
    try (InputStream content = content(connection)) {
      byte[] bytes = content.readAllBytes();
      if (!isJar || !(connection instanceof JarURLConnection jar)) {
        return new ClassFile(bytes, new CodeSource(location, (CodeSigner[]) null), null);
      }
      String jarUrl = UrlText.withoutFragment(jar.getJarFileURL().toString());
      URL origin = jarUrl.equals(location.toString()) ? location : new URL(jarUrl);
      JarEntry entry = jar.getJarEntry();
      return new ClassFile(
          bytes, new CodeSource(origin, entry.getCodeSigners()), jar.getManifest());
    } catch (IllegalStateException e) {
      throw GuardedStream.unlessOpen(owner, e);
    }
  }

  @Override
  public @Nullable URL url(Hit hit, String name) throws IOException {
    try {
      return finder.findResource(name);
    } catch (IllegalStateException e) {
      throw GuardedStream.unlessOpen(owner, e);
    }
  }

  /** There are several if the jar has a {@code Class-Path}. */
  @Override
  public Enumeration<URL> urls(Hit hit, String name) throws IOException {
    return finder.findResources(name);
  }

  @Override
  public @Nullable InputStream open(Hit hit, String name) throws IOException {
    URLConnection connection = connect(hit, name);
    return connection == null ? null : owner.track(content(connection));
  }

  private @Nullable URLConnection connect(Hit hit, String name) throws IOException {
    URL url = url(hit, name);
    // With this fragment the JDK's cache gives the jar that the finder has fetched, and will close.
    return url == null ? null : (isJar ? new URL(url, "#runtime") : url).openConnection();
  }

  private InputStream content(URLConnection connection) throws IOException {
    try {
      InputStream content = connection.getInputStream();
      if (!isJar && connection instanceof JarURLConnection jar) {
        owner.track(jar.getJarFile());
      }
      return new GuardedStream(content, owner);
    } catch (IllegalStateException e) {
      throw GuardedStream.unlessOpen(owner, e);
    }
  }
}
