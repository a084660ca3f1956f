package bench;

import static bench.Input.BOOT;
import static bench.Input.EMPTY;
import static bench.Input.KOTLIN;
import static bench.Input.SMALL;
import static bench.Input.SPARK;
import static bench.Side.JAVA;
import static bench.Side.JAVA_ARCHIVE;
import static bench.Side.JAVA_JAR;
import static bench.Side.LAUNCHER;
import static bench.Side.LAUNCHER_JAR;
import static bench.Side.LOADER;
import static bench.Side.NATIVE_AGENT;
import static bench.Side.NATIVE_AGENT_ARCHIVE;
import static bench.Side.QUARKUS;
import static bench.Side.SYSTEM_LOADER;
import static bench.Side.URL;
import static bench.Target.AHEAD;
import static bench.Target.HALF_ABOVE_FLOOR;
import static bench.Target.NONE;
import static bench.Target.costsAtMost;
import static bench.Target.faster;
import static bench.Work.LOAD;
import static bench.Work.OPEN;
import static bench.Work.RUN;

import java.util.ArrayList;
import java.util.List;

/** Every comparison. */
final class Rows {
  /** The rows of a plain run, whose seconds add up to about eleven minutes on two JDKs. */
  static final List<Row> MAIN =
      List.of(
          row("load", LOAD, SPARK, LOADER, URL, 25, faster(1.75)),
          row("quarkus", LOAD, SPARK, LOADER, QUARKUS, 18, HALF_ABOVE_FLOOR),
          row("subclass", LOAD, SPARK, Side.SUBCLASS, Side.URL_SUBCLASS, 22, NONE),
          row("profile", LOAD, SPARK, Side.PROFILE, URL, 10, faster(2)),
          new Row(
              "profile-archive",
              LOAD,
              SPARK,
              Side.PROFILE_ARCHIVE,
              List.of(Side.URL_ARCHIVE, Side.QUARKUS_ARCHIVE),
              17,
              faster(3)),
          row("agent-load", LOAD, SPARK, Side.URL_UNDER_AGENT, URL, 10, faster(1.5)),
          row("two-threads", Work.TWO_THREADS, SPARK, LOADER, URL, 20, faster(1.75)),
          row("directories", LOAD, Input.MODULES, LOADER, URL, 25, faster(4)),
          row("open", OPEN, SPARK, LOADER, URL, 6, faster(5)),
          row("second-loader", Work.OPEN_SECOND, SPARK, LOADER, URL, 6, faster(5)),
          row("misses", Work.MISS, SPARK, LOADER, URL, 8, faster(8, 5)),
          row("streams", Work.STREAM, SPARK, LOADER, URL, 12, faster(4)),
          row("skip", Work.SKIP, Input.STORED, LOADER, URL, 2, NONE),
          row("skip-to-end", Work.SKIP_TO_END, Input.STORED, LOADER, URL, 2, NONE),
          row("first-loader", OPEN, SMALL, LOADER, URL, 3, costsAtMost(10)),
          row("start-launcher", RUN, EMPTY, LAUNCHER, JAVA, 3, costsAtMost(15)),
          row("start-agentpath", RUN, EMPTY, NATIVE_AGENT, JAVA, 3, costsAtMost(15)),
          row("start-javaagent", RUN, EMPTY, Side.JAVA_AGENT, JAVA, 3, NONE),
          row("start-system-loader", RUN, EMPTY, SYSTEM_LOADER, JAVA, 3, NONE),
          row("untuned", LOAD, Input.NEO4J, LOADER, URL, 14, NONE),
          row("service", RUN, Input.SERVICE, LAUNCHER_JAR, JAVA_JAR, 55, faster(1.2)),
          row("query", RUN, SPARK, NATIVE_AGENT, JAVA, 60, faster(1.15)),
          row("query-archive", RUN, SPARK, NATIVE_AGENT_ARCHIVE, JAVA_ARCHIVE, 45, AHEAD));

  private final List<Row> rows = new ArrayList<>(MAIN);

  private Rows() {}

  /** The main rows, then others that have no target and are named work/input/side. */
  static List<Row> all() {
    Rows all = new Rows();
    all.addInputs();
    all.addInterfaces();
    all.addPrograms();
    return all.rows;
  }

  private void addInputs() {
    for (Input input : List.of(Input.DIRECTORY, KOTLIN, BOOT, Input.HADOOP, Input.TENFOLD)) {
      add(input, LOADER, URL, OPEN, LOAD, Work.MEMORY);
    }
    add(SMALL, LOADER, URL, LOAD, Work.MISS, Work.STREAM);
    add(SPARK, LOADER, URL, Work.MEMORY);
    add(Input.TENFOLD, LOADER, URL, Work.MISS);
  }

  private void addInterfaces() {
    for (Input input : List.of(SPARK, SMALL)) {
      for (Side side : List.of(Side.CLASS_PATH, Side.CHILD_FIRST, Side.ISOLATED, Side.NESTED)) {
        add(input, side, URL, LOAD);
      }
      add(input, LOADER, URL, Work.RESOURCE, Work.RESOURCES, Work.CONNECT, Work.SERVICES);
      add(input, LOADER, URL, Work.WARM_OPEN, Work.WARM_MISS, Work.WARM_STREAM, Work.WARM_RESOURCE);
      add(input, Side.CLI, Side.CLASS_GRAPH, Work.WHICH, Work.CONFLICTS);
    }
  }

  private void addPrograms() {
    add(SPARK, LOADER, URL, RUN);
    add(SPARK, LAUNCHER, JAVA, Work.START_AND_LOAD, RUN);
    add(SPARK, SYSTEM_LOADER, JAVA, Work.START_AND_LOAD);
    add(KOTLIN, LOADER, URL, RUN);
    add(KOTLIN, NATIVE_AGENT, JAVA, RUN);
    add(KOTLIN, NATIVE_AGENT_ARCHIVE, JAVA_ARCHIVE, RUN);
    add(BOOT, LAUNCHER_JAR, JAVA_JAR, Work.REACH_MAIN, Work.START_AND_LOAD);
  }

  private void add(Input input, Side ours, Side peer, Work... works) {
    for (Work work : works) {
      String id = Trial.id(work) + "/" + Trial.id(input) + "/" + Trial.id(ours);
      rows.add(row(id, work, input, ours, peer, 2, NONE));
    }
  }

  private static Row row(
      String id, Work work, Input input, Side ours, Side peer, int seconds, Target target) {
    return new Row(id, work, input, ours, List.of(peer), seconds, target);
  }
}
