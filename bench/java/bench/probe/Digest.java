package bench.probe;

import java.util.List;

/** Sums a job's answers up, after the clock has stopped, so that sides can be compared. */
public final class Digest {
  private Digest() {}

  /** Fails if a class among the answers came from another loader than the one measured. */
  public static String of(Object[] answers, ClassLoader loader) {
    long hash = 0;
    for (Object answer : answers) {
      hash = 31 * hash + hash(answer, loader);
    }
    return answers.length + " answers, digest " + Long.toHexString(hash);
  }

  private static int hash(Object answer, ClassLoader loader) {
    if (answer instanceof Class<?> type) {
      if (type.getClassLoader() != loader) {
        throw new IllegalStateException(type + " came from " + type.getClassLoader());
      }
      return 31 * type.getName().hashCode() + type.getModifiers();
    }
    if (answer instanceof List<?> list) {
      return of(list.toArray(), loader).hashCode();
    }
    return answer.toString().hashCode();
  }
}
