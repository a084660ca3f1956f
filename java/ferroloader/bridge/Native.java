package ferroloader.bridge;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The native methods. Rust's {@code bridge/natives.rs} binds each to a function of the same types.
 *
 * <p>A {@code search}, {@code jar} or {@code stream} is a handle. Any thread may use one at any
 * time: once it is released, nothing is found and reads throw {@code IOException}. A method that
 * makes records is passed their class. A shortage of descriptors is a {@code FileSystemException}.
 */
public final class Native {
  private Native() {}

  public static native String version();

  static native void configure(String logLevel, String fileNameEncoding, String workingDirectory);

  static native long memoryHeld();

  public static native void release(long handle);

  static native boolean hasLog();

  static native Object[] takeLog(Class<Log.Message> type);

  public static native long createSearch(int release);

  public static native void closeSearch(long search);

  public static native void addUrl(long search, String protocol, String host, String file);

  /** Appends a directory, a jar or the jars of {@code folder/*}, and returns their URLs. */
  public static native String[] addPath(long search, String path) throws IOException;

  /** Appends a class path in Java's syntax. */
  public static native String[] addClassPath(long search, String text) throws IOException;

  public static native String[] addApplication(long search, String path, String temporary)
      throws IOException;

  public static native String[] addPlugin(long search, String path, String temporary)
      throws IOException;

  /** Opens a range of the added places now, and fails if one of them is unusable. */
  public static native void require(long search, int from, int to) throws IOException;

  public static native void useProfile(long search, String file, boolean isShared);

  /** Copies a folder's files to a private one, which goes with the search, and returns that. */
  public static native String copyFiles(long search, String folder, String temporary)
      throws IOException;

  public static native String expandWildcards(String classPath);

  static native @Nullable Object findClass(
      long search, String name, boolean isFile, int from, byte @Nullable [] buffer, Class<Hit> type)
      throws IOException;

  static native @Nullable Object findResource(
      long search, String name, int from, boolean wantsBytes, Class<Hit> type) throws IOException;

  public static native Object describeElement(long search, int element, Class<Element> type)
      throws IOException;

  /** Why the first few damaged files were skipped; null if none was. */
  public static native String @Nullable [] damage(long search);

  public static native String[] supertypes(byte[] classFile, int length);

  public static native Object[] list(long search, String prefix, Class<?> location)
      throws IOException;

  /** For each conflict, an array of its differing copies in search order. */
  public static native Object[] conflicts(long search, Class<?> location) throws IOException;

  public static native Object explain(
      long search, String className, Class<?> location, Class<?> findings) throws IOException;

  public static native long jarsOpen(long search);

  public static native long indexBytes(long search);

  public static native long holdJar(long search, int element) throws IOException;

  public static native long openJar(String path, int release) throws IOException;

  public static native Object describeJar(long jar, Class<JarFacts> type) throws IOException;

  /** A file with the jar's bytes: its own while that is unchanged, else its one private copy. */
  public static native String jarFile(long jar, String temporary, boolean staysOpen)
      throws IOException;

  static native Object[] manifest(long jar) throws IOException;

  /** The record of the entry that is really called {@code name}, or -1. */
  public static native int findEntry(long jar, String name) throws IOException;

  public static native Object describeEntry(long jar, int record, Class<EntryFacts> type)
      throws IOException;

  /** All of an entry, or null if it is to be streamed. */
  public static native byte @Nullable [] readIfSmall(long jar, int record) throws IOException;

  public static native long openStream(long jar, int record) throws IOException;

  /** The number of bytes read, which is zero only at the end. */
  public static native int readStream(long stream, byte[] target, int offset, int length)
      throws IOException;

  public static native long skipStream(long stream, long count) throws IOException;

  /** Takes a {@code Reference} to the loader, and returns null if that has been cleared. */
  public static native @Nullable Object whyRetained(
      Object loader, ClassLoader systemLoader, Class<?> retention);

  static native boolean isBuiltin(ClassLoader loader);

  static native boolean isRedefined(Class<?> type);

  static native @Nullable Class<?> loadClassOrNull(ClassLoader builtin, String name);

  static native boolean seesOnClassPath(ClassLoader builtin, String file);

  static native @Nullable Object getField(
      Class<?> owner, @Nullable Object target, String name, String descriptor);

  static native void setField(
      Class<?> owner, Object target, String name, String descriptor, Object value);

  static native @Nullable Object invoke(
      Class<?> owner, @Nullable Object target, String name, String descriptor, Object[] arguments);

  public static native boolean overrides(
      Class<?> type, Class<?> base, String name, String descriptor);

  /** The engine's class in {@code java.base}, made of our classes below a folder of a location. */
  public static native Class<?> defineEngine(String location, String root) throws IOException;

  /** Has a class of the JDK make a {@code subclass} wherever it made a {@code superclass}. */
  public static native void constructInstead(String type, String superclass, String subclass)
      throws IOException;
}
