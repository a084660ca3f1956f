package bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One comparison, in which the fastest of the peers counts.
 *
 * @param seconds the row's share of a run, on each JDK
 */
record Row(
    String id, Work work, Input input, Side ours, List<Side> peers, int seconds, Target target) {
  /** Spark's classes load on any release, but its query needs one that has a security manager. */
  boolean runsOn(Jdk jdk) {
    return work != Work.RUN || input != Input.SPARK || jdk.release() <= 21;
  }

  List<Side> sides() {
    List<Side> sides = new ArrayList<>(List.of(ours));
    sides.addAll(peers);
    if (target == Target.HALF_ABOVE_FLOOR) {
      sides.add(Side.FLOOR);
    }
    return sides;
  }

  Trial trial(Side side, Path library) {
    return new Trial(work, input, side, library);
  }
}
