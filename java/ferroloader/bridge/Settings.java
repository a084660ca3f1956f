package ferroloader.bridge;

import java.io.File;

/** What the system properties ask for. */
public final class Settings {
  private Settings() {}

  /** One of our own. Its name is put together here, since a relocator would rewrite it whole. */
  public static String get(String key, String otherwise) {
    return System.getProperty(product() + "." + key, otherwise);
  }

  /** The name of the library, the logger and the properties, out of a relocator's reach. */
  public static String product() {
    return "(ferroloader".substring(1);
  }

  public static boolean isNativeRequired() {
    try {
      return get("native", "").equals("required");
    } catch (SecurityException unreadable) {
      return false;
    }
  }

  /**
   * Native reads would bypass a security manager's checks, and one may be installed at any time.
   */
  @SuppressWarnings("removal") // Java 17 still has it.
  public static boolean isNativeAllowed() {
    return System.getSecurityManager() == null;
  }

  public static void requireNativeAllowed() {
    if (!isNativeAllowed()) {
      throw new UnsatisfiedLinkError("Native reads would bypass the security manager's checks.");
    }
  }

  /** Tells Rust how this JVM logs, and how it names files. */
  public static void passOn(String defaultLogLevel) {
    Native.configure(
        get("log", defaultLogLevel),
        System.getProperty("sun.jnu.encoding", ""),
        new File("").getAbsolutePath());
  }

  /** Where private folders go. */
  public static String temporaryFolder() {
    return new File(get("tmpdir", System.getProperty("java.io.tmpdir"))).getAbsolutePath();
  }

  /** The release whose versioned entries count, by the properties that {@code JarFile} obeys. */
  public static int release() {
    if ("false".equals(System.getProperty("jdk.util.jar.enableMultiRelease"))) {
      return 0;
    }
    int running = Runtime.version().feature();
    int release = Math.min(running, Integer.getInteger("jdk.util.jar.version", running));
    return release > 8 ? release : 0;
  }
}
