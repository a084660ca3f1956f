package ferroloader.contract;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Resources.urls;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * One run of a scenario on one type of loader: it writes fixtures, opens loaders and records what
 * they answer.
 *
 * <p>A place is a path under the probe's directory, URL text with {@code ~} for that directory, or
 * a {@code URL}. A path must exist unless it starts with "missing", since both loaders would agree
 * to skip a mistyped one.
 */
final class Probe implements Closeable {
  private final Path directory;
  private final List<String> observations = new ArrayList<>();
  private final List<Closeable> opened = new ArrayList<>();
  private Class<? extends URLClassLoader> type;
  private ClassLoader parent = ClassLoader.getPlatformClassLoader();
  private URLClassLoader loader;

  Probe(Path directory, Class<? extends URLClassLoader> type) {
    this.directory = directory;
    this.type = type;
  }

  @SuppressWarnings("deprecation") // URI refuses much of the text that real URLs have.
  static URL parse(String text) throws MalformedURLException {
    return new URL(text);
  }

  List<String> observations() {
    return observations;
  }

  URLClassLoader loader() {
    return loader;
  }

  Path path(String name) {
    return directory.resolve(name);
  }

  URL url(Object place) throws IOException {
    if (!(place instanceof String text)) {
      return (URL) place;
    }
    if (text.contains("~")) {
      return parse(text.replace("~", urlPathOfDirectory()));
    }
    assertTrue(text.startsWith("missing") || Files.exists(path(text)), "no fixture " + text);
    String url = path(text).toUri().toString().replaceFirst("/$", "");
    return parse(text.endsWith("/") ? url + "/" : url);
  }

  // Fixtures

  /** Writes a jar, by renaming if there is one already, or a directory if the name ends in "/". */
  Probe write(String name, Jar content) throws IOException {
    if (name.endsWith("/")) {
      content.writeDirectory(path(name));
    } else {
      content.replace(path(name));
    }
    return this;
  }

  /** Writes a {@link Fixtures#provider} named {@code TAG.jar} for each tag. */
  Probe providers(String... tags) throws IOException {
    for (String tag : tags) {
      write(tag + ".jar", Fixtures.provider(tag));
    }
    return this;
  }

  Probe file(String name, byte[] content) throws IOException {
    new Jar().add(name, content).writeDirectory(directory);
    return this;
  }

  Probe file(String name, String text) throws IOException {
    return file(name, text.getBytes(UTF_8));
  }

  Probe link(String name, String target) throws IOException {
    Files.createSymbolicLink(path(name), Path.of(target));
    return this;
  }

  Probe delete(String name) throws IOException {
    Files.delete(path(name));
    return this;
  }

  // Loaders

  Probe open(Object... places) throws Exception {
    URL[] urls = new URL[places.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = url(places[i]);
    }
    use(construct(urls));
    Arrays.fill(urls, null); // The loader must have taken a copy.
    return this;
  }

  URLClassLoader construct(URL[] urls) throws ReflectiveOperationException {
    return type.getConstructor(URL[].class, ClassLoader.class).newInstance(urls, parent);
  }

  Probe use(URLClassLoader next) {
    opened.add(next);
    loader = next;
    return this;
  }

  /** Opens a loader to be the parent of later ones. */
  Probe under(Object... places) throws Exception {
    parent = open(places).loader;
    return this;
  }

  Probe underBootstrap() {
    parent = null;
    return this;
  }

  /** Later loaders are of a subclass with these members, on which {@link #add} works. */
  Probe subclass(String members) throws Exception {
    String source =
        """
        import java.net.URL;
        public class Sub extends %s implements java.util.function.Consumer<URL> {
          public Sub(URL[] urls, ClassLoader parent) { super(urls, parent); }
          public void accept(URL url) { addURL(url); }
          %s
        }
        """
            .formatted(type.getName(), members);
    URL[] compiled = urls(Javac.compile(source).writeDirectory(path("subclass")));
    use(new URLClassLoader(compiled, Probe.class.getClassLoader()));
    type = loader.loadClass("Sub").asSubclass(URLClassLoader.class);
    return this;
  }

  @SuppressWarnings("unchecked")
  Probe add(Object place) throws IOException {
    ((Consumer<URL>) loader).accept(url(place));
    return this;
  }

  Probe closeLoader() throws IOException {
    loader.close();
    return this;
  }

  // Observations

  Probe see(String label, Callable<?> question) {
    String answer =
        Descriptions.attempt(question)
            .replace(urlPathOfDirectory(), "~")
            .replace(directory.toString(), "~");
    observations.add("%.100s = %s".formatted(label, answer));
    return this;
  }

  Probe load(String... names) {
    for (String name : names) {
      see(
          "loadClass " + name,
          () -> {
            Class<?> loaded = loader.loadClass(name);
            return Descriptions.ofClass(loaded) + ", own: " + (loaded.getClassLoader() == loader);
          });
    }
    return this;
  }

  /** Like {@link #load}, where the test states which copy both loaders must find. */
  Probe expect(String name, String tag) throws ReflectiveOperationException {
    assertEquals(tag, tagOf(loader.loadClass(name)), name + " from " + type.getName());
    return load(name);
  }

  Probe resource(String... names) {
    for (String name : names) {
      see("getResource " + name, () -> Descriptions.ofUrl(loader.getResource(name)));
      see("stream " + name, () -> Descriptions.ofContent(loader.getResourceAsStream(name)));
      see("getResources " + name, () -> read(loader.getResources(name)));
    }
    return this;
  }

  /** Looks for a {@link Jar#marker}, and says which one must win. */
  Probe readMarker(String tag) throws ReflectiveOperationException {
    return expect("p.A", tag).readMarker();
  }

  Probe readMarker() {
    return load("p.A").resource("r.txt");
  }

  Probe readLibrary() throws ReflectiveOperationException {
    return load("Top", "p.B", "p.q.C", "p.Gone")
        .readMarker("library")
        .resource("p/r.txt", "p/A.class", "empty.txt", "big.bin", "gone.txt", "p", "p/")
        .resource(JarFile.MANIFEST_NAME);
  }

  /** A loader that handed everything to its superclass would pass every comparison but this. */
  Probe usedNativePath() {
    if (loader instanceof NativeClassLoader ours) {
      assertTrue(ours.stats().bytesRead() > 0, "no byte came from the native library");
    }
    return this;
  }

  Probe packages() {
    return see(
        "getDefinedPackages",
        () ->
            Stream.of(loader.getDefinedPackages()).map(Descriptions::ofPackage).sorted().toList());
  }

  Probe services() {
    return see(
        "ServiceLoader",
        () ->
            ServiceLoader.load(Runnable.class, loader).stream()
                .map(provider -> provider.type().getName() + " says " + provider.get())
                .toList());
  }

  Probe searchPath() {
    return see("getURLs", () -> Arrays.asList(loader.getURLs()));
  }

  Probe connection(String... names) throws IOException {
    for (String name : names) {
      URLConnection connection = loader.getResource(name).openConnection();
      connection.setUseCaches(false);
      see("length " + name, connection::getContentLengthLong);
      see("type " + name, connection::getContentType);
      see("modified " + name, connection::getLastModified);
      if (connection instanceof JarURLConnection jar) {
        see("jar " + name, () -> Descriptions.ofJarConnection(jar));
      }
      see("content " + name, () -> Descriptions.ofContent(connection.getInputStream()));
    }
    return this;
  }

  /** Gives every fixture so far the same time in both runs. */
  Probe fixTimes() throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      for (Path path : paths.toList()) {
        Files.setLastModifiedTime(path, FileTime.fromMillis(1_600_000_000_000L));
      }
    }
    return this;
  }

  List<String> read(Enumeration<URL> urls) {
    return Collections.list(urls).stream().map(this::read).toList();
  }

  String read(URL url) {
    return "<" + url + "> " + Descriptions.attempt(() -> Descriptions.ofContent(openStream(url)));
  }

  private InputStream openStream(URL url) throws IOException {
    URLConnection connection = url.openConnection();
    // The JDK would keep each jar open in a JVM-wide cache for the rest of the test run.
    connection.setUseCaches(loader instanceof NativeClassLoader);
    return connection.getInputStream();
  }

  private String urlPathOfDirectory() {
    return directory.toUri().getRawPath().replaceFirst("/$", "");
  }

  @Override
  public void close() throws IOException {
    for (Closeable closeable : opened) {
      closeable.close();
    }
  }
}
