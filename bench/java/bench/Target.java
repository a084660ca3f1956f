package bench;

import java.math.BigDecimal;
import java.util.function.Predicate;

/** What a row should reach. */
record Target(String label, Predicate<Result> isReachedBy) {
  static final Target NONE = new Target("", result -> true);
  static final Target AHEAD = new Target("ahead", result -> result.ratio() > 1);
  static final Target HALF_ABOVE_FLOOR =
      new Target("half the peer's time above the floor", result -> result.aboveFloor() <= 0.5);

  static Target faster(double times) {
    return new Target(times(times), result -> result.ratio() >= times);
  }

  static Target faster(double on17, double later) {
    return new Target(
        times(on17) + " on 17, else " + times(later),
        result -> result.ratio() >= (result.release() == 17 ? on17 : later));
  }

  static Target costsAtMost(int millis) {
    return new Target("at most " + millis + " ms more", result -> result.cost() <= millis);
  }

  static String times(double times) {
    return BigDecimal.valueOf(times).stripTrailingZeros().toPlainString() + "x";
  }

  /** A loss is called one, even where the target allows it. */
  String verdict(Result result) {
    boolean loses = result.ratio() < 1;
    if (this == NONE) {
      return loses ? "a loss" : "";
    }
    if (!isReachedBy.test(result)) {
      return label + ": **missed**";
    }
    return label + (loses ? ": a loss, within the limit" : ": met");
  }
}
