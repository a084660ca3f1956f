package ferroloader.source;

import ferroloader.bridge.Cleanup;
import ferroloader.bridge.Element;
import ferroloader.bridge.Hit;
import ferroloader.bridge.Internals;
import ferroloader.bridge.Native;
import ferroloader.bridge.Settings;
import ferroloader.jar.EntryStream;
import ferroloader.jar.OpenFiles;
import ferroloader.url.UrlText;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.net.URL;
import java.net.URLStreamHandler;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class path: Rust finds a name, and the {@link Source} of the element that has it makes the
 * answer. It knows no loader. Any number of threads may use one, during and after {@link #close}.
 */
public final class Search implements Closeable {
  /** Released once this is unreachable, so whoever passes it on keeps this reachable. */
  public final long handle = Native.createSearch(Settings.release());

  public final OpenFiles openFiles = new OpenFiles();
  private final Holdings holdings = new Holdings(handle);
  private final Cleaner.Cleanable cleanable = Cleanup.register(this, holdings);
  private final @Nullable URLStreamHandler jarHandler;

  /** In the order that Rust was given them. Guarded by this. */
  private final List<URL> urls = new ArrayList<>();

  /** A loader's own list, which some libraries add to by reflection. */
  private @Nullable List<?> watched;

  /** That list, as it last was. Written under this object's lock. */
  private volatile Object[] followed = new Object[0];

  /** By element, each made when it is first hit. Written under this object's lock. */
  private volatile @Nullable Source[] sources = new Source[0];

  /**
   * Makes an empty class path. The native library must be loaded.
   *
   * @param jarHandler opens the resources of jars; null for our own
   */
  public Search(@Nullable URLStreamHandler jarHandler) {
    this.jarHandler = jarHandler;
  }

  public synchronized URL[] urls() {
    return urls.toArray(new URL[0]);
  }

  /** Appends a URL. Nothing is opened yet. */
  synchronized void add(URL url) {
    urls.add(url);
    String protocol = protocolOf(url);
    String host = url.getHost();
    String file = protocol.isEmpty() ? url.toString() : url.getFile();
    Native.addUrl(handle, protocol, host == null ? "" : host, file);
  }

  /** Notes the URLs of what Rust has appended by itself. */
  synchronized void added(String[] fileUrls) {
    for (String url : fileUrls) {
      urls.add(UrlText.fileUrl(url.substring("file:".length())));
    }
  }

  /** Empty unless Rust reads it: another handler may give a URL's text another meaning. */
  static String protocolOf(URL url) {
    if (!url.getProtocol().equals("jar")) {
      return url.getProtocol().equals("file") ? "file" : "";
    }
    String type = Internals.handlerOf(url).getClass().getName();
    if (type.startsWith("org.springframework.boot.loader.")) {
      return "boot";
    }
    return type.equals("sun.net.www.protocol.jar.Handler") || type.endsWith("url.JarHandler")
        ? "jar"
        : "";
  }

  /** From now on follows the JDK's {@code URLClassPath}, whose first URLs may be here already. */
  public synchronized void watch(Object classPath) {
    watched = Internals.urlsOf(classPath);
  }

  /** Appends those of a loader's URLs that are new since the last call, or since it was built. */
  public synchronized void follow(Object[] all) {
    Object[] known = followed.length == 0 ? urls.toArray() : followed;
    int same = 0;
    while (same < Math.min(all.length, known.length) && all[same] == known[same]) {
      same++;
    }
    for (int i = same; i < all.length; i++) {
      // One that was put in the middle has moved others, which Rust then passes over as repeats.
      if (all[i] instanceof URL url) {
        add(url);
      }
    }
    followed = all;
  }

  /** Whether a search that has found nothing should look again. */
  private boolean hasGrown() {
    List<?> list = watched;
    if (list == null || list.size() == followed.length) {
      return false;
    }
    follow(list.toArray());
    return true;
  }

  /**
   * Finds and reads a class.
   *
   * @param isFile whether {@code name} is that of the file, and no binary name
   * @param buffer is read into if the class fits; any other array is just as long as the class
   */
  public @Nullable ClassFile findClass(String name, boolean isFile, byte @Nullable [] buffer)
      throws IOException {
    try {
      for (int from = 0; ; ) {
        Hit hit = Hit.ofClass(handle, name, isFile, from, buffer);
        if (hit != null) {
          ClassFile file = source(hit).classFile(hit, name, isFile);
          if (file != null) {
            openFiles.bytesRead.addAndGet(file.length());
            return file;
          }
          from = hit.element() + 1;
        } else if (!hasGrown()) {
          return null;
        }
      }
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** Gives a miss the reasons that files were skipped. */
  public ClassNotFoundException withDamage(ClassNotFoundException miss) {
    String[] reasons = Native.damage(handle);
    for (int i = 0; reasons != null && i < reasons.length; i++) {
      miss.addSuppressed(SkippedFileException.of(reasons[i]));
    }
    return miss;
  }

  /** The first hit behind {@code last}, if there was one. */
  @Nullable Hit next(String name, @Nullable Hit last, boolean wantsBytes) throws IOException {
    int from = last == null ? 0 : last.element() + 1;
    Hit hit = Hit.ofResource(handle, name, from, wantsBytes);
    return hit == null && hasGrown() ? next(name, last, wantsBytes) : hit;
  }

  /** Throws {@link UncheckedIOException} if no descriptor is free to finish the search. */
  public @Nullable URL findResource(String name) {
    try {
      for (Hit hit = next(name, null, false); hit != null; hit = next(name, hit, false)) {
        URL url = source(hit).url(hit, name);
        if (url != null) {
          return url;
        }
      }
    } catch (IOException e) {
      failIfShortage(e);
    } finally {
      Reference.reachabilityFence(this);
    }
    return null;
  }

  /** A search that could not be finished must not read as one that found nothing. */
  public static void failIfShortage(IOException failure) {
    if (failure.getClass() == FileSystemException.class) {
      throw new UncheckedIOException(failure);
    }
  }

  public Enumeration<URL> findResources(String name) {
    return new ResourceEnumeration(this, name);
  }

  /** A stream that ends with this class path, or null if there is no such resource. */
  public @Nullable InputStream openResource(String name) throws IOException {
    boolean isOurs = jarHandler == null;
    try {
      for (Hit hit = next(name, null, isOurs); hit != null; hit = next(name, hit, isOurs)) {
        byte[] bytes = hit.bytes();
        InputStream stream =
            bytes != null ? EntryStream.of(bytes, openFiles, true) : source(hit).open(hit, name);
        if (stream != null) {
          return stream;
        }
      }
      return null;
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  Source source(Hit hit) throws IOException {
    @Nullable Source[] known = sources;
    Source source = hit.element() < known.length ? known[hit.element()] : null;
    return source != null ? source : remember(hit.element(), makeSource(hit.element()));
  }

  private Source makeSource(int position) throws IOException {
    Element element = (Element) Native.describeElement(handle, position, Element.class);
    URL url;
    synchronized (this) {
      url = element.given() < 0 ? null : urls.get(element.given());
    }
    // Rust repairs a file URL with a bare percent sign.
    if (url == null
        || (url.getProtocol().equals("file") && !element.url().endsWith(url.getFile()))) {
      url = new URL(element.url());
    }
    if (!element.isJar()) {
      return element.isDirectory()
          ? new DirectorySource(openFiles, url)
          : new ForeignSource(openFiles, url, jarHandler);
    }
    var jar = holdings.jarOf(position);
    return element.isBoots()
        ? new BootSource(openFiles, url, element.hasManifest() ? jar.manifest() : null)
        : new JarSource(openFiles, element, jar, url, jarHandler);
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
    try {
      openFiles.close();
    } finally {
      holdings.release(true);
      cleanable.clean();
    }
  }
}
