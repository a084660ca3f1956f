package bench;

import java.util.List;
import java.util.function.IntPredicate;

/** One comparison, on each JDK whose release passes {@code releases}. */
record Row(Trial ours, Trial peer, int runs, IntPredicate releases, List<Target> targets) {
  static Row of(Work work, Input input, Side ours, Side peer, int runs, Target... targets) {
    return of(new Trial(work, input, ours), new Trial(work, input, peer), runs, targets);
  }

  static Row of(Trial ours, Trial peer, int runs, Target... targets) {
    return new Row(ours, peer, runs, release -> true, List.of(targets));
  }

  Row on(IntPredicate someReleases) {
    return new Row(ours, peer, runs, someReleases, targets);
  }

  Row withRuns(int count) {
    return new Row(ours, peer, count, releases, targets);
  }

  /** Whether this compares two inputs on one side, and not two sides on one input. */
  boolean comparesInputs() {
    return ours.input() != peer.input();
  }

  String id() {
    return ours.id() + "/" + Trial.id(comparesInputs() ? peer.input() : peer.side());
  }

  String peerLabel() {
    return comparesInputs() ? "Ours on " + peer.input().label : peer.side().label;
  }

  /** Ours, the peer and, for loading, the floor. */
  List<Trial> trials() {
    return ours.work().verb.equals("load") && ours.work().clock == Work.Clock.FRESH
        ? List.of(ours, peer, new Trial(ours.work(), ours.input(), Side.FLOOR))
        : List.of(ours, peer);
  }
}
