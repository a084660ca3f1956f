package ferroloader.source;

import java.io.IOException;

/** Why a file was left out of the search. It has no stack trace, since every miss carries it. */
final class SkippedFileException extends IOException {
  private static final long serialVersionUID = 1;

  private SkippedFileException(String message) {
    super(message);
  }

  static Throwable of(String reason) {
    return new SkippedFileException("Skipped " + reason);
  }

  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }
}
