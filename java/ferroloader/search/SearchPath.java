package ferroloader.search;

import ferroloader.bridge.Applications;
import ferroloader.bridge.Element;
import ferroloader.bridge.NativeIndex;
import ferroloader.bridge.NativeLibrary;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandlerFactory;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loader's own class path: the native index finds a name, and the {@link Source} of the element
 * that has it makes the answer. It never refers to its loader.
 */
public final class SearchPath implements Closeable {
  final NativeIndex index;
  final OpenFiles openFiles = new OpenFiles();
  final @Nullable URLStreamHandlerFactory factory;

  /** In the order that the index was given them. Guarded by this. */
  private final List<URL> urls = new ArrayList<>();

  /** By element, each made when it is first hit. Replaced under this object's lock. */
  private volatile @Nullable Source[] sources = new Source[0];

  /** Why files were skipped. */
  private volatile List<String> damage = List.of();

  /**
   * Makes an empty class path.
   *
   * @throws UnsatisfiedLinkError if the native library does not load
   */
  public SearchPath(@Nullable URLStreamHandlerFactory factory, boolean isCollectable) {
    NativeLibrary.load();
    this.factory = factory;
    index = new NativeIndex(isCollectable);
  }

  public NativeIndex index() {
    return index;
  }

  public synchronized URL[] urls() {
    return urls.toArray(new URL[0]);
  }

  public synchronized int size() {
    return urls.size();
  }

  /** Appends a URL. Nothing is opened yet. */
  public synchronized void add(URL url) {
    urls.add(url);
    String protocol = url.getProtocol();
    if (protocol.equals("file") || (protocol.equals("jar") && JarUrls.hasKnownHandler(url))) {
      String host = url.getHost();
      index.addUrl(protocol, host == null ? "" : host, url.getFile());
    } else {
      index.addUrl("", "", url.toString());
    }
  }

  /** Appends a directory, a jar, or the jars of {@code folder/*}. */
  public synchronized void add(Path path) throws IOException {
    if (path.getFileSystem().equals(FileSystems.getDefault())) {
      addParsed(index.addPath(path.toString()));
    } else {
      add(path.toRealPath().toUri().toURL());
    }
  }

  public synchronized void addJarsIn(Path folder) throws IOException {
    addParsed(index.addPath(folder.toFile().getAbsolutePath() + "/*"));
  }

  public synchronized void addApplication(Path path) throws IOException {
    addParsed(index.addApplication(path.toFile().getPath()));
  }

  /** Appends a class path in Java's syntax, with the URLs that {@code java} would give it. */
  public void addClassPath(String classPath) {
    for (String path : Applications.urlPaths(classPath)) {
      add(UrlText.fileUrl(UrlText.escape(path)));
    }
  }

  private void addParsed(List<String> texts) throws IOException {
    for (String text : texts) {
      urls.add(
          text.startsWith("jar:")
              ? JarUrls.parse(text)
              : UrlText.fileUrl(text.substring("file:".length())));
    }
  }

  /** The file of a class, not yet read; null if there is none. */
  public @Nullable ClassFile findClass(String name) throws IOException {
    long hit = NativeIndex.NONE;
    while ((hit = index.find(name, true, hit)) != NativeIndex.NONE) {
      ClassFile file = source(hit).classFile(hit, name);
      if (file != null) {
        return file;
      }
    }
    return null;
  }

  /** Gives a miss the reason for each file that was skipped. */
  public ClassNotFoundException withDamage(ClassNotFoundException miss) {
    List<String> known = damage;
    List<String> more = index.damaged(known.size());
    if (more != null) {
      known = more;
      damage = more;
    }
    for (int i = 0; i < known.size(); i++) {
      miss.addSuppressed(SkippedFileException.of(known.get(i)));
    }
    return miss;
  }

  /** Null also where the search could not be finished, whose cause the index logs later. */
  public @Nullable URL findResource(String name) {
    try {
      long hit = NativeIndex.NONE;
      while ((hit = index.find(name, false, hit)) != NativeIndex.NONE) {
        URL url = source(hit).url(hit, name);
        if (url != null) {
          return url;
        }
      }
      return null;
    } catch (IOException closedOrExhausted) {
      return null;
    }
  }

  public Enumeration<URL> findResources(String name) {
    return ResourceEnumeration.of(this, name);
  }

  /** A stream that ends with this class path, or null if there is no such resource. */
  public @Nullable InputStream openResource(String name) throws IOException {
    long hit = NativeIndex.NONE;
    while ((hit = index.find(name, false, hit)) != NativeIndex.NONE) {
      InputStream stream = source(hit).open(hit, name);
      if (stream != null) {
        return stream;
      }
    }
    return null;
  }

  /**
   * A stream from any URL. If this class path is still open, the stream ends with it.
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
    openFiles.tryToTrack(stream); // The parent still answers after close().
    return stream;
  }

  Source source(long hit) throws IOException {
    int position = NativeIndex.elementOf(hit);
    @Nullable Source[] known = sources;
    Source source = position < known.length ? known[position] : null;
    return source != null
        ? source
        : remember(position, makeSource(index.describeElement(position)));
  }

  private Source makeSource(Element element) throws IOException {
    URL given;
    synchronized (this) {
      given = element.given < 0 ? null : urls.get(element.given);
    }
    // The index repairs a file URL with a bare percent sign.
    boolean isAsGiven =
        given != null
            && (!given.getProtocol().equals("file") || element.url.endsWith(given.getFile()));
    URL url = given != null && isAsGiven ? given : new URL(element.url);
    if (element.isJar) {
      return JarSource.of(this, element, url);
    }
    return element.isDirectory ? DirectorySource.of(this, url) : ForeignSource.of(this, url);
  }

  private synchronized Source remember(int position, Source made) {
    @Nullable Source[] known = sources;
    if (position >= known.length) {
      known = Arrays.copyOf(known, 2 * position + 1);
    }
    Source source = known[position];
    if (source == null) {
      source = made;
      known[position] = made;
    }
    sources = known;
    return source;
  }

  @Override
  public void close() throws IOException {
    index.close();
    openFiles.close();
  }
}
