package ferroloader.launch;

/** Why a program cannot start. The message is all that the user sees. */
final class LaunchException extends Exception {
  private static final long serialVersionUID = 1;

  LaunchException(String message) {
    super(message);
  }
}
