package bench.probe;

import java.io.IOException;
import java.lang.ref.Reference;

/** Does one job once, and prints what it measured and a digest of the answers. */
public final class Probe {
  /** Starts a line that holds a measurement. Every other line of output is part of the answer. */
  public static final String MEASURED = "measured ";

  private Probe() {}

  /** Takes a clock, then the arguments of a {@link Job}. */
  public static void main(String[] args) throws Exception {
    Job job = new Job(args[1], args[2], args[3], args[4], args[5]);
    switch (args[0]) {
      case "fresh", "process" -> {
        long start = System.nanoTime();
        time(job, job.open(), start);
      }
      case "opened" -> {
        ClassLoader loader = job.open();
        Job.miss(loader, "bench.Absent");
        time(job, loader, System.nanoTime());
      }
      case "second" -> {
        ClassLoader first = job.open();
        Job.miss(first, "bench.Absent");
        long start = System.nanoTime();
        time(job, job.open(), start);
        Reference.reachabilityFence(first);
      }
      case "memory" -> weigh(job);
      default -> throw new IllegalArgumentException("No clock is called " + args[0]);
    }
  }

  private static void time(Job job, ClassLoader loader, long start) throws Exception {
    Object[] answers = job.run(loader);
    long nanos = System.nanoTime() - start;
    print(nanos / 1e6, Digest.of(answers, loader));
  }

  private static void weigh(Job job) throws Exception {
    long before = bytesInUse();
    ClassLoader loader = job.open();
    Object[] answers = job.run(loader);
    print((bytesInUse() - before) / 1e6, Digest.of(answers, loader));
    Reference.reachabilityFence(loader);
  }

  /** The heap is touched at start-up, so resident memory grows by native allocations alone. */
  private static long bytesInUse() throws IOException {
    System.gc();
    long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    for (String line : Job.lines("/proc/self/status")) {
      if (line.startsWith("RssAnon:")) {
        return heap + 1024 * Long.parseLong(line.replace("RssAnon:", "").replace("kB", "").strip());
      }
    }
    throw new IOException("/proc/self/status has no RssAnon");
  }

  private static void print(double measurement, String digest) {
    System.out.println(MEASURED + measurement);
    System.out.println(digest);
  }
}
