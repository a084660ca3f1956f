package ferroloader.launch;

import ferroloader.bridge.Settings;

/** What the user is told when the engine does not start. No logger may be started this early. */
final class Notices {
  private Notices() {}

  /** False if the native path is required. */
  static boolean mayGoOnWithout(UnsatisfiedLinkError cause) {
    boolean isRequired = Settings.isNativeRequired();
    String start =
        isRequired ? "Error: Ferroloader is required. " : "Warning: running without Ferroloader. ";
    System.err.println(start + cause.getMessage());
    return !isRequired;
  }
}
