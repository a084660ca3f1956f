package bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A row's measurements on one JDK, with the baseline's if it could do the same work. */
record Result(Row row, int release, Map<Side, Sample> samples, Optional<Sample> baseline) {
  /** The measurements of one trial. */
  record Sample(List<Double> values) {
    Sample {
      values = values.stream().sorted().toList();
    }

    double median() {
      return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
    }

    @Override
    public String toString() {
      return "%s (%s-%s)"
          .formatted(number(median()), number(values.get(0)), number(values.get(size() - 1)));
    }

    int size() {
      return values.size();
    }
  }

  Sample of(Side side) {
    return Objects.requireNonNull(samples.get(side));
  }

  double ours() {
    return of(row.ours()).median();
  }

  double peer() {
    return row.peers().stream().map(it -> of(it).median()).min(Comparator.naturalOrder()).get();
  }

  /** Above 1 where we are ahead. */
  double ratio() {
    return peer() / ours();
  }

  double cost() {
    return ours() - peer();
  }

  /** Our time above the floor as a share of the peer's, which is infinite if it has none. */
  double aboveFloor() {
    double floor = of(Side.FLOOR).median();
    return peer() > floor ? (ours() - floor) / (peer() - floor) : Double.POSITIVE_INFINITY;
  }

  /** Rounds down, so that a near miss does not read as the target. */
  static String times(double ratio) {
    return BigDecimal.valueOf(ratio).setScale(ratio < 10 ? 2 : 0, RoundingMode.DOWN) + "x";
  }

  static String number(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }
}
