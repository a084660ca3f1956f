package ferroloader.search;

import ferroloader.bridge.Element;
import ferroloader.bridge.NativeIndex;
import ferroloader.bridge.Packet;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLStreamHandler;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** A local jar, a folder in one, or a jar nested in one. */
class JarSource extends Source {
  /** In the order of Rust's {@code PACKAGE_HEADERS}. */
  private static final Attributes.Name[] PACKAGE_HEADERS = {
    Attributes.Name.SPECIFICATION_TITLE,
    Attributes.Name.SPECIFICATION_VERSION,
    Attributes.Name.SPECIFICATION_VENDOR,
    Attributes.Name.IMPLEMENTATION_TITLE,
    Attributes.Name.IMPLEMENTATION_VERSION,
    Attributes.Name.IMPLEMENTATION_VENDOR,
    Attributes.Name.SEALED
  };

  final Element element;

  /** What the URL of each entry starts with, behind {@code jar:} and up to {@code !/}. */
  private final String root;

  /** How URLs refer to this, so that they keep no file open. */
  private final WeakReference<JarSource> weakly = new WeakReference<>(this);

  /** From the user's factory; it then opens every entry. */
  private final @Nullable URLStreamHandler usersHandler;

  private volatile @Nullable Manifest wholeManifest;

  /** Never handed out, so nobody else can close it. Guarded by this. */
  private @Nullable JarFile ownJarFile;

  JarSource(SearchPath search, Element element, URL url) throws IOException {
    super(search, locationOf(element, url));
    this.element = element;
    String file = url.getFile();
    root = element.isFolderInJar ? file.substring(0, file.indexOf("!/") + 2) : element.url + "!/";
    usersHandler = search.factory == null ? null : search.factory.createURLStreamHandler("jar");
  }

  static Source of(SearchPath search, Element element, URL url) throws IOException {
    return element.isSigned
        ? SignedJarSource.make(search, element, url)
        : new JarSource(search, element, url);
  }

  /** The JDK takes {@code jar:file:x.jar!/} for {@code file:x.jar}. */
  private static URL locationOf(Element element, URL url) throws IOException {
    boolean isWrapped =
        url.getProtocol().equals("jar") && !element.isFolderInJar && !element.isNested;
    return isWrapped ? new URL(element.url) : url;
  }

  @Override
  URL url(long hit, String name) throws IOException {
    boolean isRenamed = element.isMultiRelease || element.isFolderInJar;
    String file = root.concat(UrlText.escape(isRenamed ? search.index.nameInUrl(hit, name) : name));
    return usersHandler != null
        ? new URL("jar", "", -1, file, usersHandler)
        : JarHandler.url(root, file, weakly, hit);
  }

  @Override
  InputStream open(long hit, String name) throws IOException {
    return usersHandler != null ? search.open(url(hit, name), true) : open(hit, search.openFiles);
  }

  /**
   * The content of an entry. It ends with {@code owner}; without one it outlives the class path.
   */
  InputStream open(long hit, @Nullable OpenFiles owner) throws IOException {
    NativeIndex index = search.index;
    InputStream large;
    try {
      byte[] bytes = index.readIfSmall(hit, "");
      if (bytes != null) {
        return BytesStream.of(bytes, owner);
      }
      large = index.stream(hit, index.describeEntry(hit).size);
    } catch (IOException e) {
      return FailedStream.of(e);
    }
    return owner == null ? large : owner.track(large);
  }

  /** The bytes of the jar itself. */
  InputStream openArchive() throws IOException {
    return search.index.stream(NativeIndex.hit(element.position, -1), 0);
  }

  @Override
  @Nullable Manifest manifest(String packageName, boolean isWhole) throws IOException {
    if (!element.hasManifest) {
      return null;
    }
    Manifest whole = isWhole ? wholeManifest() : null;
    if (whole != null) {
      return whole;
    }
    Manifest manifest = new Manifest();
    Packet values = search.index.packageHeaders(element.position, packageName);
    for (Attributes.Name header : PACKAGE_HEADERS) {
      String value = values.optionalText();
      if (value != null) {
        manifest.getMainAttributes().put(header, value);
      }
    }
    return manifest;
  }

  /** Null if the JDK cannot parse it. */
  private @Nullable Manifest wholeManifest() throws IOException {
    if (wholeManifest == null) {
      byte[] bytes = search.index.manifest(element.position);
      try {
        wholeManifest = new Manifest(new ByteArrayInputStream(bytes));
      } catch (IOException malformed) {
        return null;
      }
    }
    return wholeManifest;
  }

  /** A {@code JarFile} for this class path's own use, which is closed with it. */
  synchronized JarFile ownJarFile() throws IOException {
    if (ownJarFile == null) {
      ownJarFile = search.openFiles.track(JarFiles.open(this));
    }
    return ownJarFile;
  }
}
