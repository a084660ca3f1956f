package ferroloader.launch;

import ferroloader.bridge.Settings;

/** What the user is told when the engine does not start. No logger may be started this early. */
final class Notices {
  private Notices() {}

  /** Warns, or ends the JVM if the native path is required. */
  static void goOnWithout(UnsatisfiedLinkError cause) {
    if (Settings.isNativeRequired()) {
      System.err.println("Error: Ferroloader is required. " + cause.getMessage());
      System.exit(1);
    }
    System.err.println("Warning: running without Ferroloader. " + cause.getMessage());
  }
}
