package bench;

import java.util.Locale;

/** One command to measure. Rows that name the same trial share its runs. */
record Trial(Work work, Input input, Side side) {
  String id() {
    return id(work) + "/" + id(input) + "/" + id(side);
  }

  static String id(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
