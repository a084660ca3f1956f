package ferroloader.bridge;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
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
  /**
   * Names the class to bind, and gets the library's version back. Also a lock for the whole JVM.
   */
  private static final String HANDSHAKE = "(ferroloader) binding";

  private static final long ABANDONED_AFTER_MILLIS = 60_000;

  // Guarded by the class's lock.
  private static boolean isSettled;
  private static boolean wasInterrupted;
  private static @Nullable String failure;

  /** One line for each place that was tried in vain. */
  private final StringBuilder report = new StringBuilder();

  private final String name = Settings.product();

  private NativeLibrary() {}

  /** Whether the native path can be used. If not, warns once, or fails where it is required. */
  public static boolean isAvailable() {
    try {
      require();
      return true;
    } catch (UnsatisfiedLinkError cause) {
      if (Settings.isNativeRequired()) {
        throw cause;
      }
      Log.warnOfFallback(cause);
      return false;
    }
  }

  /** Like {@link #load}, and also fails under a security manager. */
  public static void require() {
    if (!Settings.isNativeAllowed()) {
      throw new UnsatisfiedLinkError("Native reads would bypass the security manager's checks.");
    }
    load();
  }

  /**
   * Returns if the library is loaded. Later calls repeat the outcome of the first, unless that
   * ended in an error of the JVM, such as a full heap.
   *
   * @throws UnsatisfiedLinkError listing each place tried, with its cause, and what to set
   */
  public static synchronized void load() {
    if (!isSettled) {
      isSettled = true;
      // What a call from within the attempt sees; a second copy would split the native state.
      failure = "Ferroloader's native library has not finished loading";
      try {
        failure = new NativeLibrary().attempt();
      } catch (Error e) {
        isSettled = false;
        wasInterrupted = true;
        throw e;
      }
    }
    if (failure != null) {
      throw new UnsatisfiedLinkError(failure);
    }
  }

  /** Returns null on success, else the message for the user. */
  private @Nullable String attempt() {
    String advice;
    try {
      advice = isBound() ? null : loadFromFirstPlace();
      if (advice == null) {
        Settings.passOn("warn");
      }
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
    String explicit = Settings.get("library", "");
    return explicit.isEmpty() ? loadInstalledOrBundled() : loadExplicit(explicit);
  }

  private @Nullable String loadExplicit(String file) {
    try {
      bind(new File(file).getAbsoluteFile());
      return null;
    } catch (LinkageError e) {
      note("-Dferroloader.library=" + file, e);
    }
    return "Set -Dferroloader.library to the library of version "
        + Version.NUMBER
        + ", or unset it.";
  }

  private @Nullable String loadInstalledOrBundled() {
    try {
      bind(null);
      return null;
    } catch (LinkageError e) {
      note("java.library.path", e);
    }
    String entry = bundledEntry();
    for (String parent : placesToUnpack()) {
      try {
        if (unpackAndBind(new File(parent).getAbsoluteFile())) {
          return null;
        }
        note(entry, "not in the jar");
        return "Build the library for " + platform() + " and set -Dferroloader.library to it.";
      } catch (IncompatibleClassChangeError e) {
        note(entry, e);
        return "Keep one version of Ferroloader on the class path.";
      } catch (IOException | UnsatisfiedLinkError e) {
        note("the jar's copy, unpacked in " + parent, e);
      }
    }
    return "Set -Dferroloader.tmpdir to a folder that is writable and not mounted noexec,"
        + " or -Dferroloader.library to an installed library.";
  }

  /** Loads a file, or without one the library on the library path, and has it bind our methods. */
  private void bind(@Nullable File file) {
    String request = request();
    String answer;
    synchronized (HANDSHAKE) {
      System.setProperty(HANDSHAKE, request);
      try {
        if (file == null) {
          System.loadLibrary(name);
        } else {
          System.load(file.getPath());
        }
      } finally {
        answer = System.clearProperty(HANDSHAKE);
      }
    }
    if (!Version.NUMBER.equals(answer)) {
      String found = request.equals(answer) ? "unknown" : answer;
      throw new IncompatibleClassChangeError(
          "the library's version is " + found + ", the jar's is " + Version.NUMBER);
    }
  }

  private static String request() {
    return Version.NUMBER + " " + Native.class.getName();
  }

  /** An attempt that ended in an error may have come this far. */
  private static boolean isBound() {
    try {
      return wasInterrupted && Native.version() != null;
    } catch (UnsatisfiedLinkError e) {
      return false;
    }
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
    architecture = architecture.equals("amd64") ? "x86_64" : architecture;
    return system + "-" + architecture + (runsOnMusl(architecture) ? "-musl" : "");
  }

  /** A system with glibc may have musl installed too. */
  private static boolean runsOnMusl(String architecture) {
    if (!new File("/lib/ld-musl-" + architecture + ".so.1").exists()) {
      return false;
    }
    try (InputStream maps = new FileInputStream("/proc/self/maps")) {
      return new String(maps.readAllBytes(), StandardCharsets.ISO_8859_1).contains("/ld-musl-");
    } catch (IOException e) {
      return true;
    }
  }

  private static String bundledEntry() {
    String name = Settings.product();
    return "META-INF/native/" + name + "/" + platform() + "/" + System.mapLibraryName(name);
  }

  /** Writes the jar's library for this platform to a new file. False if the jar has none. */
  public static boolean unpackTo(File file) throws IOException {
    String name = bundledEntry();
    // The JVM has our jar open, while a resource lookup would first search every JDK module.
    File own = location();
    try (ZipFile jar = own != null && own.isFile() ? new ZipFile(own) : null) {
      ZipEntry entry = jar == null ? null : jar.getEntry(name);
      try (InputStream in =
          jar != null && entry != null
              ? jar.getInputStream(entry)
              : NativeLibrary.class.getResourceAsStream("/" + name)) {
        if (in == null) {
          return false;
        } else if (!file.createNewFile()) {
          throw new IOException(file + " was created by someone else");
        }
        try (FileOutputStream out = new FileOutputStream(file, true)) {
          // In pieces, since fresh memory for all of it costs more than the writing.
          byte[] piece = new byte[64 << 10];
          for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
            out.write(piece, 0, count);
          }
        }
        return true;
      }
    }
  }

  /** The jar or directory that holds this class, if it is a local one. */
  public static @Nullable File location() {
    CodeSource source = NativeLibrary.class.getProtectionDomain().getCodeSource();
    if (source == null || source.getLocation() == null) {
      return null;
    }
    URL url = source.getLocation();
    try {
      // The first URI costs a fresh JVM a millisecond.
      boolean isPlain = url.getProtocol().equals("file") && !url.getPath().contains("%");
      return isPlain ? new File(url.getPath()) : new File(URI.create(url.toString()));
    } catch (IllegalArgumentException notAFileUrl) {
      return null;
    }
  }

  private static String[] placesToUnpack() {
    String chosen = Settings.get("tmpdir", "");
    return !chosen.isEmpty()
        ? new String[] {chosen}
        : new String[] {System.getProperty("java.io.tmpdir"), System.getProperty("user.home")};
  }

  /**
   * The library is never unmapped, but loading it again from the same path maps no second copy. So
   * each redeployment of a host that bundles us tries the same paths, and takes the first whose
   * earlier loader has been collected.
   */
  private boolean unpackAndBind(File parent) throws IOException {
    for (long number = firstFolderNumber(); ; number++) {
      File folder = new File(parent, name + "-" + Long.toHexString(number));
      if (!createPrivateFolder(folder)) {
        continue;
      }
      File file = libraryIn(folder);
      try {
        if (!unpackTo(file)) {
          return false;
        }
        bind(file);
        return true;
      } catch (UnsatisfiedLinkError e) {
        if (!String.valueOf(e.getMessage()).endsWith("in another classloader")) {
          throw e;
        }
      } finally {
        if (!remove(folder)) {
          removeAbandoned(parent);
        }
      }
    }
  }

  /**
   * The same for each copy of these classes and this library in one process, where Linux says
   * which.
   */
  private static long firstFolderNumber() throws IOException {
    File self = new File("/proc/self");
    long process = self.exists() ? self.getCanonicalPath().hashCode() : System.nanoTime();
    return process << 40 ^ (long) request().hashCode() << 8 | 1L << 63;
  }

  /**
   * False if it is there already. The JDK's temporary files would start {@code SecureRandom}; an
   * exclusive create needs none.
   */
  private static boolean createPrivateFolder(File folder) throws IOException {
    if (!folder.mkdir()) {
      try {
        Files.createDirectory(folder.toPath()); // Slower to start, but says why it fails.
      } catch (FileAlreadyExistsException taken) {
        return false;
      }
    }
    // Nobody reaches into a folder that they cannot search. Windows ignores both calls, and has a
    // temporary folder for each user instead.
    folder.setExecutable(false, false);
    folder.setExecutable(true, true);
    return true;
  }

  /** Windows keeps a loaded library's file, so there each JVM clears up after finished ones. */
  private void removeAbandoned(File parent) {
    File[] siblings = parent.listFiles();
    if (siblings == null) {
      return;
    }
    long cutoff = System.currentTimeMillis() - ABANDONED_AFTER_MILLIS;
    for (File folder : siblings) {
      if (folder.getName().matches(name + "-\\p{XDigit}{8,}") && folder.lastModified() < cutoff) {
        remove(folder);
      }
    }
  }

  private boolean remove(File folder) {
    libraryIn(folder).delete();
    return folder.delete();
  }

  private File libraryIn(File folder) {
    return new File(folder, System.mapLibraryName(name));
  }
}
