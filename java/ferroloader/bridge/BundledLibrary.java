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
 * The copy of the native library that is in our jar, and the private folders that it is loaded
 * from.
 */
public final class BundledLibrary {
  private static final long ABANDONED_AFTER_MILLIS = 60_000;

  private BundledLibrary() {}

  /** The system and architecture, as Rust's {@code std::env::consts} spells them. */
  static String platform() {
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

  static String entry() {
    String name = Settings.product();
    return "META-INF/native/" + name + "/" + platform() + "/" + System.mapLibraryName(name);
  }

  /** Writes the jar's library for this platform to a new file. False if the jar has none. */
  public static boolean unpackTo(File file) throws IOException {
    String name = entry();
    // The JVM has our jar open, while a resource lookup would first search every JDK module.
    File own = location();
    try (ZipFile jar = own != null && own.isFile() ? new ZipFile(own) : null) {
      ZipEntry entry = jar == null ? null : jar.getEntry(name);
      try (InputStream in =
          jar != null && entry != null
              ? jar.getInputStream(entry)
              : BundledLibrary.class.getResourceAsStream("/" + name)) {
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
    CodeSource source = BundledLibrary.class.getProtectionDomain().getCodeSource();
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

  static String[] placesToUnpack() {
    String chosen = Settings.get("tmpdir", "");
    return !chosen.isEmpty()
        ? new String[] {chosen}
        : new String[] {System.getProperty("java.io.tmpdir"), System.getProperty("user.home")};
  }

  /**
   * The same for each copy of these classes and this library in one process, where Linux says
   * which.
   */
  static long firstFolderNumber(String identity) throws IOException {
    File self = new File("/proc/self");
    long process = self.exists() ? self.getCanonicalPath().hashCode() : System.nanoTime();
    return process << 40 ^ (long) identity.hashCode() << 8 | 1L << 63;
  }

  /**
   * False if it is there already. The JDK's temporary files would start {@code SecureRandom}; an
   * exclusive create needs none.
   */
  static boolean createPrivateFolder(File folder) throws IOException {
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
  static void discard(File used) {
    File[] siblings = remove(used) ? null : new File(used.getParent()).listFiles();
    if (siblings == null) {
      return;
    }
    long cutoff = System.currentTimeMillis() - ABANDONED_AFTER_MILLIS;
    for (File folder : siblings) {
      if (folder.getName().matches(Settings.product() + "-\\p{XDigit}{8,}")
          && folder.lastModified() < cutoff) {
        remove(folder);
      }
    }
  }

  private static boolean remove(File folder) {
    libraryIn(folder).delete();
    return folder.delete();
  }

  static File libraryIn(File folder) {
    return new File(folder, System.mapLibraryName(Settings.product()));
  }
}
