package bench;

import static bench.Input.BOOT;
import static bench.Input.DIRECTORY;
import static bench.Input.KOTLIN;
import static bench.Input.LIBRARIES;
import static bench.Input.SMALL;
import static bench.Input.SPARK;
import static bench.Input.TENFOLD;
import static bench.Side.CONSTRUCTOR;
import static bench.Side.URL;
import static bench.Target.HALF_ABOVE_FLOOR;
import static bench.Target.NO_WORSE;
import static bench.Target.WITHIN_10_MS;
import static bench.Target.faster;
import static bench.Target.growsAtMost;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Every comparison, with its number of runs and its targets. */
final class Rows {
  /** The rows of one table. */
  record Section(String title, List<Row> rows) {}

  private static final int CHEAP_RUNS = 7;
  private static final IntPredicate RUNS_SPARK = release -> release <= 21;
  private static final IntPredicate HAS_AOT_CACHE = release -> release >= 25;

  static final List<Section> SECTIONS =
      List.of(
          new Section("Spark's class path", spark()),
          new Section("Whole programs and warm starts", programs()),
          new Section("Other inputs", inputs()),
          new Section("Other interfaces", interfaces()),
          new Section("Fat jars", fatJars()),
          new Section("Memory and scale", memoryAndScale()),
          new Section("The command line", commandLine()));

  private Rows() {}

  static List<Row> all() {
    return SECTIONS.stream().flatMap(section -> section.rows().stream()).toList();
  }

  private static List<Row> spark() {
    return List.of(
        constructor(Work.OPEN, SPARK, 15, faster(3)),
        constructor(Work.WARM_OPEN, SPARK, 2, faster(2)),
        constructor(Work.MISS, SPARK, 7, faster(6)),
        constructor(Work.OPENED_MISS, SPARK, 7, faster(6)),
        constructor(Work.STREAM, SPARK, 5, faster(4)),
        constructor(Work.LOAD, SPARK, 5, faster(1.8), HALF_ABOVE_FLOOR),
        Row.of(Work.LOAD, SPARK, CONSTRUCTOR, Side.QUARKUS, 5, HALF_ABOVE_FLOOR),
        constructor(Work.UNSIGNED_STREAM, SPARK, 5),
        constructor(Work.UNSIGNED_LOAD, SPARK, 5),
        Row.of(Work.UNSIGNED_LOAD, SPARK, CONSTRUCTOR, Side.QUARKUS, 5),
        constructor(Work.TWO_THREADS, SPARK, 5, faster(2.3)),
        constructor(Work.RUN, SPARK, 5, faster(1.15)).on(RUNS_SPARK));
  }

  private static List<Row> programs() {
    return List.of(
        query(Side.PROFILE, URL, 5, faster(1.3)),
        query(Side.PROFILE_ARCHIVE, URL, 5, faster(1.6)),
        query(Side.PROFILE_ARCHIVE, Side.URL_ARCHIVE, 5, faster(1.25)),
        query(Side.PROFILE_ARCHIVE, Side.JAVA_ARCHIVE, 3),
        query(Side.LAUNCHER, Side.JAVA, 3, WITHIN_10_MS),
        query(Side.SYSTEM_LOADER, Side.JAVA, 3, WITHIN_10_MS),
        constructor(Work.RUN, KOTLIN, 3, WITHIN_10_MS).on(HAS_AOT_CACHE),
        Row.of(Work.RUN, KOTLIN, Side.PROFILE_ARCHIVE, URL, 3).on(HAS_AOT_CACHE),
        Row.of(Work.RUN, KOTLIN, Side.PROFILE_ARCHIVE, Side.JAVA_ARCHIVE, 3).on(HAS_AOT_CACHE));
  }

  private static List<Row> inputs() {
    List<Row> rows = new ArrayList<>();
    for (Input input : List.of(SMALL, DIRECTORY, KOTLIN, BOOT, LIBRARIES, TENFOLD)) {
      rows.add(constructor(Work.OPEN, input, input == TENFOLD ? 3 : CHEAP_RUNS, WITHIN_10_MS));
    }
    rows.add(constructor(Work.LOAD, DIRECTORY, CHEAP_RUNS, WITHIN_10_MS));
    for (Input input : List.of(SMALL, KOTLIN)) {
      rows.add(constructor(Work.LOAD, input, runs(input), WITHIN_10_MS));
      rows.add(Row.of(Work.LOAD, input, CONSTRUCTOR, Side.QUARKUS, runs(input)));
    }
    for (Input input : List.of(BOOT, LIBRARIES, TENFOLD)) {
      rows.add(constructor(Work.LOAD, input, runs(input), HALF_ABOVE_FLOOR));
      rows.add(Row.of(Work.LOAD, input, CONSTRUCTOR, Side.QUARKUS, runs(input), HALF_ABOVE_FLOOR));
    }
    return rows;
  }

  private static List<Row> interfaces() {
    List<Row> rows = new ArrayList<>();
    for (Input input : List.of(SPARK, SMALL)) {
      for (Side side : List.of(Side.CLASS_PATH, Side.CHILD_FIRST, Side.ISOLATED, Side.NESTED)) {
        rows.add(Row.of(Work.LOAD, input, side, URL, runs(input), WITHIN_10_MS));
      }
      for (Side side : List.of(Side.LAUNCHER, Side.SYSTEM_LOADER)) {
        rows.add(Row.of(Work.START, input, side, Side.JAVA, runs(input), WITHIN_10_MS));
      }
      for (Work work : List.of(Work.RESOURCE, Work.RESOURCES, Work.CONNECT, Work.SERVICES)) {
        rows.add(constructor(work, input, 5, WITHIN_10_MS));
      }
      for (Work work : List.of(Work.WARM_MISS, Work.WARM_STREAM, Work.WARM_RESOURCE)) {
        rows.add(constructor(work, input, 1, NO_WORSE));
      }
    }
    rows.add(Row.of(Work.MAIN, SMALL, Side.LAUNCHER, Side.JAVA, CHEAP_RUNS, WITHIN_10_MS));
    rows.add(Row.of(Work.MAIN, SMALL, Side.SYSTEM_LOADER, Side.JAVA, CHEAP_RUNS, WITHIN_10_MS));
    rows.add(constructor(Work.WARM_OPEN, SMALL, 1, NO_WORSE));
    rows.add(constructor(Work.MISS, SMALL, CHEAP_RUNS, WITHIN_10_MS));
    rows.add(constructor(Work.STREAM, SMALL, CHEAP_RUNS, WITHIN_10_MS));
    return rows;
  }

  private static List<Row> fatJars() {
    return List.of(
        fatJar(Work.MAIN, BOOT, faster(2)),
        fatJar(Work.START, BOOT, faster(2)),
        fatJar(Work.START, SMALL),
        fatJar(Work.START, SPARK),
        Row.of(Work.RUN, BOOT, Side.FAT_LAUNCHER, Side.BOOT_LAUNCHER, 3));
  }

  private static List<Row> memoryAndScale() {
    List<Row> rows = new ArrayList<>();
    for (Input input : List.of(KOTLIN, BOOT, LIBRARIES, SPARK, TENFOLD)) {
      rows.add(constructor(Work.MEMORY, input, 3, NO_WORSE));
    }
    rows.add(scale(Work.MEMORY, 3, growsAtMost(12)));
    rows.add(scale(Work.OPEN, 3, growsAtMost(12)));
    rows.add(scale(Work.OPENED_MISS, 5, growsAtMost(1.25)));
    return rows;
  }

  private static List<Row> commandLine() {
    List<Row> rows = new ArrayList<>();
    for (Work work : List.of(Work.WHICH, Work.CONFLICTS)) {
      rows.add(Row.of(work, SPARK, Side.CLI, Side.CLASS_GRAPH, 3, faster(10)));
      rows.add(Row.of(work, SMALL, Side.CLI, Side.CLASS_GRAPH, 3));
    }
    return rows;
  }

  /** Fewer where a run takes a second or more. */
  private static int runs(Input input) {
    return List.of(KOTLIN, SPARK, TENFOLD).contains(input) ? 3 : CHEAP_RUNS;
  }

  private static Row fatJar(Work work, Input input, Target... targets) {
    return Row.of(work, input, Side.FAT_LAUNCHER, Side.BOOT_LAUNCHER, runs(input), targets);
  }

  private static Row constructor(Work work, Input input, int runs, Target... targets) {
    return Row.of(work, input, CONSTRUCTOR, URL, runs, targets);
  }

  private static Row query(Side ours, Side peer, int runs, Target... targets) {
    return Row.of(Work.RUN, SPARK, ours, peer, runs, targets).on(RUNS_SPARK);
  }

  private static Row scale(Work work, int runs, Target target) {
    return Row.of(
        new Trial(work, TENFOLD, CONSTRUCTOR), new Trial(work, SPARK, CONSTRUCTOR), runs, target);
  }
}
