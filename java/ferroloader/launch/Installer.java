package ferroloader.launch;

import ferroloader.bridge.BundledLibrary;
import ferroloader.bridge.Internals;
import ferroloader.bridge.Native;
import ferroloader.bridge.NativeLibrary;
import java.io.File;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Starts the engine from Java, where {@code -agentpath} does so from Rust. */
public final class Installer {
  private Installer() {}

  /**
   * Starts the engine, unless it runs already.
   *
   * @return its class, or null after a warning; where it is required, the JVM exits instead
   */
  public static @Nullable Class<?> startOrWarn() {
    try {
      NativeLibrary.require();
      Class<?> engine = define();
      Internals.invoke(engine, null, "start", "()V");
      return engine;
    } catch (UnsatisfiedLinkError e) {
      Notices.goOnWithout(e);
      return null;
    }
  }

  private static Class<?> define() {
    File location = BundledLibrary.location();
    if (location == null) {
      throw new UnsatisfiedLinkError("Its classes are not in a local jar or directory.");
    }
    String launch = Installer.class.getPackageName().replace('.', '/');
    try {
      return Native.defineEngine(
          location.getPath(), launch.substring(0, launch.lastIndexOf('/') + 1));
    } catch (IOException | LinkageError e) {
      throw new UnsatisfiedLinkError("The engine could not be defined: " + e);
    }
  }
}
