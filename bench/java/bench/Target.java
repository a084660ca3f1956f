package bench;

import java.math.BigDecimal;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/** What a row should reach. {@code ratio} is present where that is a speed-up. */
record Target(String label, OptionalDouble ratio, Predicate<Result> isMetBy) {
  static final Target NO_WORSE = of("no worse", result -> result.ratio() >= 1);
  static final Target WITHIN_10_MS =
      of("within 10 ms", result -> result.ours().median() <= result.peer().median() + 10);
  static final Target HALF_ABOVE_FLOOR =
      of("half above the floor", result -> result.aboveFloor().orElseThrow() <= 0.5);

  static Target faster(double times) {
    return new Target(times(times), OptionalDouble.of(times), result -> result.ratio() >= times);
  }

  static Target growsAtMost(double times) {
    return of("grows at most " + times(times), result -> 1 / result.ratio() <= times);
  }

  private static Target of(String label, Predicate<Result> isMetBy) {
    return new Target(label, OptionalDouble.empty(), isMetBy);
  }

  static String times(double times) {
    return BigDecimal.valueOf(times).stripTrailingZeros().toPlainString() + "x";
  }
}
