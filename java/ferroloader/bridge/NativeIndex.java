package ferroloader.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A class path in Rust. Any number of threads may use one, during and after {@link #close} too.
 *
 * <p>A <i>hit</i> is one entry of one element, packed into a {@code long}. The native methods that
 * take the handle are instance methods, so that this object stays reachable while they run; the
 * handle is freed only once it is not.
 */
public final class NativeIndex {
  /** The hit that stands for none. */
  public static final long NONE = -1;

  final long handle;
  private final AtomicLong bytesRead = new AtomicLong();

  static {
    startLogging(System.getProperty("ferroloader.log", "warn"));
  }

  /**
   * Makes an empty class path. The native library must be loaded.
   *
   * @param isCollectable false for the system loader, which is made before a cleaner can be
   */
  public NativeIndex(boolean isCollectable) {
    handle = create(release());
    if (isCollectable) {
      Cleanup.register(this, new Cleanup(handle, true));
    }
  }

  /** The release whose versioned entries count, by the properties that {@code JarFile} obeys. */
  private static int release() {
    if ("false".equals(System.getProperty("jdk.util.jar.enableMultiRelease"))) {
      return 0;
    }
    int running = Integer.parseInt(System.getProperty("java.specification.version"));
    int release = Math.min(running, Integer.getInteger("jdk.util.jar.version", running));
    return release > 8 ? release : 0;
  }

  public static int elementOf(long hit) {
    return (int) (hit >> Integer.SIZE);
  }

  /** The hit for an entry, by its number in the central directory; -1 is the jar itself. */
  public static long hit(int element, int entry) {
    return (long) element << Integer.SIZE | Integer.toUnsignedLong(entry);
  }

  public void addUrl(String protocol, String host, String file) {
    addUrl(handle, protocol, host, file);
  }

  /** Appends a directory, a jar or the jars of {@code folder/*}, and returns their URLs. */
  public List<String> addPath(String path) throws IOException {
    return new Packet(addPath(handle, path)).texts();
  }

  /** Appends the parts of an application, and returns their URLs. */
  public List<String> addApplication(String path) throws IOException {
    return new Packet(addApplication(handle, path)).texts();
  }

  /** Opens a range of the added places now, and fails if one of them is unusable. */
  public void require(int from, int to) throws IOException {
    require(handle, from, to);
    passOnLog();
  }

  /** The first hit for a class or a resource behind {@code after}, an earlier hit or none. */
  public long find(String name, boolean isClass, long after) throws IOException {
    try {
      return find(handle, Objects.requireNonNull(name), isClass, after);
    } finally {
      passOnLog();
    }
  }

  /** The hit for the entry that is really called {@code name} in one element's jar. */
  public long findEntry(int element, String name) throws IOException {
    return findEntry(handle, element, name);
  }

  public byte[] readClass(long hit, String className) throws IOException {
    byte[] bytes = readClass(handle, hit, className);
    bytesRead.addAndGet(bytes.length);
    return bytes;
  }

  /** Returns the length, or -1 if the class is to be read into an array of its own. */
  public int readClassInto(long hit, byte[] buffer) throws IOException {
    int length = readClassInto(handle, hit, buffer, buffer.length);
    bytesRead.addAndGet(Math.max(0, length));
    return length;
  }

  /** All of a resource, or null if it is to be streamed. */
  public byte @Nullable [] readIfSmall(long hit, String name) throws IOException {
    byte[] bytes = readIfSmall(handle, hit, name);
    if (bytes != null) {
      bytesRead.addAndGet(bytes.length);
    }
    return bytes;
  }

  /** A stream that keeps its jar open by itself, until it is closed. */
  public InputStream stream(long hit, long size) throws IOException {
    return NativeStream.of(openStream(handle, hit), size, bytesRead);
  }

  /** The entry that the URL of a hit for {@code name} spells out. */
  public String nameInUrl(long hit, String name) throws IOException {
    String other = nameInUrl(handle, hit, name);
    return other != null ? other : name;
  }

  public EntryFacts describeEntry(long hit) throws IOException {
    return new EntryFacts(new Packet(describeEntry(handle, hit)));
  }

  public int entryCount(int element) throws IOException {
    return entryCount(handle, element);
  }

  public Element describeElement(int element) throws IOException {
    return new Element(element, new Packet(describeElement(handle, element)));
  }

  /** Whether the element's path now leads to other bytes than those that are being read. */
  public boolean hasChanged(int element) throws IOException {
    return hasChanged(handle, element);
  }

  public byte[] manifest(int element) throws IOException {
    return manifest(handle, element);
  }

  /** An optional text for each of the seven headers that describe a package. */
  public Packet packageHeaders(int element, String packageName) throws IOException {
    return new Packet(packageHeaders(handle, element, packageName));
  }

  /** Why files were skipped, or null if there are no more reasons than {@code known}. */
  public @Nullable List<String> damaged(int known) {
    byte[] reasons = damaged(handle, known);
    return reasons == null ? null : new Packet(reasons).texts();
  }

  public Packet list(String prefix) throws IOException {
    return report(list(handle, Objects.requireNonNull(prefix)));
  }

  public Packet conflicts() throws IOException {
    return report(conflicts(handle));
  }

  public Packet explain(String className) throws IOException {
    return report(explain(handle, className));
  }

  /** The number of open jars, then the bytes of memory that the index takes. */
  public Packet footprint() {
    return new Packet(footprint(handle));
  }

  public long bytesRead() {
    return bytesRead.get();
  }

  /** Frees the index and closes the files. From then on nothing is found, and reads fail. */
  public void close() {
    close(handle);
  }

  private static Packet report(byte[] packet) {
    passOnLog();
    return new Packet(packet);
  }

  static void passOnLog() {
    if (hasLogRecords()) {
      Log.drainSoon();
    }
  }

  private static native void startLogging(String level);

  static native boolean hasLogRecords();

  private static native long create(int release);

  static native void free(long handle);

  private native void close(long handle);

  private native void addUrl(long handle, String protocol, String host, String file);

  private native byte[] addPath(long handle, String path) throws IOException;

  private native byte[] addApplication(long handle, String path) throws IOException;

  private native void require(long handle, int from, int to) throws IOException;

  private native long find(long handle, String name, boolean isClass, long after)
      throws IOException;

  private native long findEntry(long handle, int element, String name) throws IOException;

  private native byte[] readClass(long handle, long hit, String className) throws IOException;

  private native int readClassInto(long handle, long hit, byte[] buffer, int capacity)
      throws IOException;

  private native byte @Nullable [] readIfSmall(long handle, long hit, String name)
      throws IOException;

  private native long openStream(long handle, long hit) throws IOException;

  private native @Nullable String nameInUrl(long handle, long hit, String name) throws IOException;

  private native byte[] describeEntry(long handle, long hit) throws IOException;

  private native int entryCount(long handle, int element) throws IOException;

  private native byte[] describeElement(long handle, int element) throws IOException;

  private native boolean hasChanged(long handle, int element) throws IOException;

  private native byte[] manifest(long handle, int element) throws IOException;

  private native byte[] packageHeaders(long handle, int element, String name) throws IOException;

  private native byte @Nullable [] damaged(long handle, int known);

  private native byte[] list(long handle, String prefix) throws IOException;

  private native byte[] conflicts(long handle) throws IOException;

  private native byte[] explain(long handle, String className) throws IOException;

  private native byte[] footprint(long handle);
}
