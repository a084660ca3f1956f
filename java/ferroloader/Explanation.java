package ferroloader;

import java.util.List;
import java.util.Optional;

/**
 * Where a class comes from, or why it does not. {@link #toString} lays it out for people.
 *
 * @param className the binary name that was asked about
 * @param chain the loaders from the bootstrap loader down to the one that was asked
 * @param supplier the one of them that supplies the class; empty if none does, or if a subclass
 *     decides by rules of its own
 * @param location the copy that it supplies; empty also for a class that has no file
 * @param hidden the copies that lose to it, in search order
 * @param notes likely reasons that the class is absent or would not load
 */
public record Explanation(
    String className,
    List<String> chain,
    Optional<String> supplier,
    Optional<Location> location,
    List<Location> hidden,
    List<String> notes) {
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(printable(className));
    line(text, "chain:   ", String.join(" > ", chain));
    line(text, "supplier:", supplier.orElse("none"));
    location.ifPresent(winner -> line(text, "from:    ", winner));
    hidden.forEach(loser -> line(text, "hides:   ", loser));
    notes.forEach(note -> line(text, "note:    ", note));
    return text.toString();
  }

  private static void line(StringBuilder text, String label, Object value) {
    text.append("\n  ").append(label).append(' ').append(printable(value.toString()));
  }

  /** Names come from jars, and this goes to terminals and logs. */
  private static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    text.chars()
        .forEach(
            c ->
                safe.append(
                    Character.isISOControl(c) || Character.getType(c) == Character.FORMAT
                        ? "\\u%04x".formatted(c)
                        : Character.toString(c)));
    return safe.toString();
  }
}
