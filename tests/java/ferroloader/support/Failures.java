package ferroloader.support;

import static org.junit.jupiter.api.Assertions.assertTrue;

/** Checks that a failure explains itself. */
public final class Failures {
  private Failures() {}

  /** Asserts that each phrase is in the message of a throwable, a cause or a suppressed one. */
  public static void assertMentions(Throwable thrown, String... phrases) {
    String messages = messages(thrown);
    for (String phrase : phrases) {
      assertTrue(messages.contains(phrase), () -> "no \"" + phrase + "\" in:\n" + messages);
    }
  }

  private static String messages(Throwable thrown) {
    if (thrown == null) {
      return "";
    }
    StringBuilder messages = new StringBuilder(thrown + "\n" + messages(thrown.getCause()));
    for (Throwable suppressed : thrown.getSuppressed()) {
      messages.append(messages(suppressed));
    }
    return messages.toString();
  }
}
