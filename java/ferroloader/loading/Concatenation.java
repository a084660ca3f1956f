package ferroloader.loading;

import java.net.URL;
import java.util.Enumeration;
import java.util.List;
import java.util.NoSuchElementException;

/** Several enumerations in a row, each asked only when the one before has ended. */
public final class Concatenation implements Enumeration<URL> {
  private final List<Enumeration<URL>> parts;
  private int current;

  private Concatenation(List<Enumeration<URL>> parts) {
    this.parts = parts;
  }

  public static Enumeration<URL> of(
      Enumeration<URL> first, Enumeration<URL> second, Enumeration<URL> third) {
    // A subclass's findResources may return null for none, which the JDK tolerates.
    return new Concatenation(
        second == null ? List.of(first, third) : List.of(first, second, third));
  }

  @Override
  public boolean hasMoreElements() {
    while (current < parts.size() && !parts.get(current).hasMoreElements()) {
      current++;
    }
    return current < parts.size();
  }

  @Override
  public URL nextElement() {
    if (!hasMoreElements()) {
      throw new NoSuchElementException();
    }
    return parts.get(current).nextElement();
  }
}
