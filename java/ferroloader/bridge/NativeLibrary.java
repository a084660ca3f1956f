package ferroloader.bridge;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.security.CodeSource;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads the native library, once: the file that {@code ferroloader.library} names, else one on
 * {@code java.library.path}, else the copy in the jar.
 *
 * <p>This runs before an application's first class, perhaps inside the system class loader. So it
 * is one class, and keeps to JDK classes that a fresh JVM has already loaded.
 */
public final class NativeLibrary {
  private static final String NAME = "ferroloader";
  private static final String FOLDER_PREFIX = NAME + "-";
  private static final long ABANDONED_AFTER_MILLIS = 60_000;

  // Guarded by the class's lock.
  private static boolean attempted;
  private static @Nullable String failure;

  /** One line for each place that was tried in vain. */
  private final StringBuilder report = new StringBuilder();

  private NativeLibrary() {}

  /**
   * Returns if the library is loaded. Only the first call tries; later ones repeat its outcome.
   *
   * @throws UnsatisfiedLinkError listing each place tried, with its cause, and what to set
   */
  public static synchronized void load() {
    if (!attempted) {
      attempted = true;
      // What a call from within the attempt sees; a second copy would split the native state.
      failure = "Ferroloader's native library has not finished loading";
      failure = new NativeLibrary().attempt();
    }
    if (failure != null) {
      throw new UnsatisfiedLinkError(failure);
    }
  }

  private static native String version();

  /** Returns null on success, else the message for the user. */
  private @Nullable String attempt() {
    String advice;
    try {
      advice = loadFromFirstPlace();
    } catch (RuntimeException e) {
      note("loading it", e);
      advice = e instanceof IllegalCallerException ? nativeAccessAdvice() : "";
    }
    return advice == null
        ? null
        : ("Cannot load Ferroloader's native library:" + report + "\n" + advice).strip();
  }

  /** Like the methods that it calls, returns null on success, else what the user can do. */
  private @Nullable String loadFromFirstPlace() {
    String explicit = System.getProperty("ferroloader.library");
    return explicit != null ? loadExplicit(explicit) : loadInstalledOrBundled();
  }

  private @Nullable String loadExplicit(String file) {
    String place = "-Dferroloader.library=" + file;
    try {
      System.load(new File(file).getAbsolutePath());
      if (hasOurVersion(place)) {
        return null;
      }
    } catch (UnsatisfiedLinkError e) {
      note(place, e);
    }
    return "Set -Dferroloader.library to the library of version "
        + Version.NUMBER
        + ", or unset it.";
  }

  private @Nullable String loadInstalledOrBundled() {
    try {
      System.loadLibrary(NAME);
    } catch (UnsatisfiedLinkError e) {
      note("java.library.path", e);
      return loadBundled();
    }
    // A library cannot be unloaded, and its symbols would compete with the bundled copy's.
    return hasOurVersion("java.library.path=" + System.getProperty("java.library.path"))
        ? null
        : "Take that library off java.library.path, or set -Dferroloader.library to the right one.";
  }

  private @Nullable String loadBundled() {
    String entry = "META-INF/native/" + NAME + "/" + platform() + "/" + System.mapLibraryName(NAME);
    byte[] library;
    try {
      library = readBundled(entry);
    } catch (IOException e) {
      note(entry, e);
      return "Build the library for " + platform() + " and set -Dferroloader.library to its file.";
    }
    for (String parent : placesToUnpack()) {
      try {
        unpackAndLoad(library, new File(parent).getAbsoluteFile());
        return hasOurVersion(entry) ? null : "Keep one version of Ferroloader on the class path.";
      } catch (IOException | UnsatisfiedLinkError e) {
        note("the jar's copy, unpacked in " + parent, e);
      }
    }
    return "Set -Dferroloader.tmpdir to a folder that is writable and not mounted noexec,"
        + " or -Dferroloader.library to an installed library.";
  }

  private boolean hasOurVersion(String place) {
    String found;
    try {
      found = version();
    } catch (UnsatisfiedLinkError e) {
      found = "unknown";
    }
    boolean ours = found.equals(Version.NUMBER);
    if (!ours) {
      note(place, "the library's version is " + found + ", the jar's is " + Version.NUMBER);
    }
    return ours;
  }

  private void note(String place, Object cause) {
    report.append("\n  ").append(place).append(": ").append(cause);
  }

  private static String nativeAccessAdvice() {
    Module module = NativeLibrary.class.getModule();
    String grantee = module.isNamed() ? module.getName() : "ALL-UNNAMED";
    return "Start the JVM with --enable-native-access=" + grantee + ".";
  }

  /** The system and architecture, as Rust's {@code std::env::consts} spells them. */
  private static String platform() {
    String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
    if (system.startsWith("windows")) {
      system = "windows";
    } else if (system.startsWith("mac")) {
      system = "macos";
    }
    String architecture = System.getProperty("os.arch", "");
    return system + "-" + (architecture.equals("amd64") ? "x86_64" : architecture);
  }

  private static byte[] readBundled(String name) throws IOException {
    // The JVM has our jar open, while a resource lookup would first search every JDK module.
    File ownJar = ownJar();
    if (ownJar != null) {
      try (ZipFile jar = new ZipFile(ownJar)) {
        ZipEntry entry = jar.getEntry(name);
        if (entry != null) {
          byte[] library = new byte[Math.toIntExact(entry.getSize())];
          jar.getInputStream(entry).readNBytes(library, 0, library.length);
          return library;
        }
      }
    }
    try (InputStream in = NativeLibrary.class.getResourceAsStream("/" + name)) {
      if (in == null) {
        throw new IOException("not in the jar");
      }
      return in.readAllBytes();
    }
  }

  /** The jar that holds this class, if it is a file of its own. */
  private static @Nullable File ownJar() {
    CodeSource source = NativeLibrary.class.getProtectionDomain().getCodeSource();
    if (source == null || source.getLocation() == null) {
      return null;
    }
    try {
      File file = new File(URI.create(source.getLocation().toString()));
      return file.isFile() ? file : null;
    } catch (IllegalArgumentException notAFileUrl) {
      return null;
    }
  }

  private static String[] placesToUnpack() {
    String chosen = System.getProperty("ferroloader.tmpdir");
    return chosen != null
        ? new String[] {chosen}
        : new String[] {System.getProperty("java.io.tmpdir"), System.getProperty("user.home")};
  }

  private static void unpackAndLoad(byte[] library, File parent) throws IOException {
    File folder = createPrivateFolder(parent);
    File file = libraryIn(folder);
    try {
      if (!file.createNewFile()) {
        throw new IOException(file + " was created by someone else");
      }
      try (RandomAccessFile out = new RandomAccessFile(file, "rw")) {
        out.write(library);
      }
      System.load(file.getPath());
    } finally {
      if (!remove(folder)) {
        removeAbandoned(parent);
      }
    }
  }

  /** The JDK's temporary files would start {@code SecureRandom}; an exclusive create needs none. */
  private static File createPrivateFolder(File parent) throws IOException {
    File folder = nextFolder(parent);
    while (!folder.mkdir()) {
      if (!folder.exists()) {
        Files.createDirectory(folder.toPath()); // Slower to start, but says why it fails.
        break;
      }
      folder = nextFolder(parent);
    }
    // Nobody reaches into a folder that they cannot search. Windows ignores both calls, and has a
    // temporary folder for each user instead.
    folder.setExecutable(false, false);
    folder.setExecutable(true, true);
    return folder;
  }

  private static File nextFolder(File parent) {
    return new File(parent, FOLDER_PREFIX + Long.toHexString(System.nanoTime()));
  }

  /** Windows keeps a loaded library's file, so there each JVM clears up after finished ones. */
  private static void removeAbandoned(File parent) {
    File[] siblings = parent.listFiles();
    if (siblings == null) {
      return;
    }
    long cutoff = System.currentTimeMillis() - ABANDONED_AFTER_MILLIS;
    for (File folder : siblings) {
      if (folder.getName().matches(FOLDER_PREFIX + "\\p{XDigit}{8,}")
          && folder.lastModified() < cutoff) {
        remove(folder);
      }
    }
  }

  private static boolean remove(File folder) {
    libraryIn(folder).delete();
    return folder.delete();
  }

  private static File libraryIn(File folder) {
    return new File(folder, System.mapLibraryName(NAME));
  }
}
