package bench;

import java.util.List;
import java.util.OptionalDouble;

/** A row's measurements on one JDK: a sample for each of its trials. */
record Result(Row row, int release, List<Sample> samples) {
  /** The measurements of one trial. */
  record Sample(List<Double> values) {
    Sample {
      values = values.stream().sorted().toList();
    }

    double median() {
      return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
    }

    double least() {
      return values.get(0);
    }

    double greatest() {
      return values.get(values.size() - 1);
    }
  }

  Sample ours() {
    return samples.get(0);
  }

  Sample peer() {
    return samples.get(1);
  }

  Sample floor() {
    return samples.get(2);
  }

  /** Above 1 where we are ahead. */
  double ratio() {
    return peer().median() / ours().median();
  }

  /** Our time above the floor as a share of the peer's, which is infinite if it has none. */
  OptionalDouble aboveFloor() {
    if (samples.size() < 3) {
      return OptionalDouble.empty();
    }
    double floor = floor().median();
    return OptionalDouble.of((ours().median() - floor) / Math.max(0, peer().median() - floor));
  }

  boolean meetsTargets() {
    return row.targets().stream().allMatch(target -> target.isMetBy().test(this));
  }
}
