package bench;

import java.nio.file.Path;
import java.util.Locale;

/**
 * One command to measure. Rows that name the same trial share its runs.
 *
 * @param library the Ferroloader jar, which a peer ignores
 */
record Trial(Work work, Input input, Side side, Path library) {
  Trial on(Side another) {
    return new Trial(work, input, another, library);
  }

  static String id(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
