package ferroloader.bridge;

import java.io.File;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Loads the native library, once: the file that {@code ferroloader.library} names, else one on
 * {@code java.library.path}, else the copy in the jar.
 *
 * <p>This runs before an application's first class, perhaps inside the system class loader. So it
 * keeps to JDK classes that a fresh JVM has already loaded.
 */
public final class NativeLibrary {
  /**
   * Names the class to bind, and gets the library's version back. Also a lock for the whole JVM.
   */
  private static final String HANDSHAKE = "(ferroloader) binding";

  // Guarded by the class's lock.
  private static boolean isSettled;
  private static boolean wasInterrupted;
  private static @Nullable String failure;

  /** One line for each place that was tried in vain. */
  private final StringBuilder report = new StringBuilder();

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
    Settings.requireNativeAllowed();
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
      String explicit = Settings.get("library", "");
      advice =
          isBound() ? null : explicit.isEmpty() ? loadInstalledOrBundled() : loadExplicit(explicit);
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

  /** Like the next method, returns null on success, else what the user can do. */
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
    String entry = BundledLibrary.entry();
    for (String parent : BundledLibrary.placesToUnpack()) {
      try {
        if (unpackAndBind(new File(parent).getAbsoluteFile())) {
          return null;
        }
        note(entry, "not in the jar");
        return "Build the library for "
            + BundledLibrary.platform()
            + " and set -Dferroloader.library to it.";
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

  /**
   * The library is never unmapped, but loading it again from the same path maps no second copy. So
   * each redeployment of a host that bundles us tries the same paths, and takes the first whose
   * earlier loader has been collected.
   */
  private static boolean unpackAndBind(File parent) throws IOException {
    for (long number = BundledLibrary.firstFolderNumber(request()); ; number++) {
      File folder = new File(parent, Settings.product() + "-" + Long.toHexString(number));
      if (!BundledLibrary.createPrivateFolder(folder)) {
        continue;
      }
      File file = BundledLibrary.libraryIn(folder);
      try {
        if (!BundledLibrary.unpackTo(file)) {
          return false;
        }
        bind(file);
        return true;
      } catch (UnsatisfiedLinkError e) {
        if (!String.valueOf(e.getMessage()).endsWith("in another classloader")) {
          throw e;
        }
      } finally {
        BundledLibrary.discard(folder);
      }
    }
  }

  /** Loads a file, or without one the library on the library path, and has it bind our methods. */
  private static void bind(@Nullable File file) {
    String request = request();
    String answer;
    synchronized (HANDSHAKE) {
      System.setProperty(HANDSHAKE, request);
      try {
        if (file == null) {
          System.loadLibrary(Settings.product());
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
}
