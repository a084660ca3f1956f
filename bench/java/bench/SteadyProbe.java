package bench;

import bench.probe.Digest;
import bench.probe.Job;
import bench.probe.Probe;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Repeats a job under JMH, and prints as {@link Probe} does: one measurement an iteration. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 1200, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 80, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls setUp.
public class SteadyProbe {
  @Param("")
  String arguments;

  private Job job;
  private ClassLoader loader;
  private Object[] answers;

  /** Takes a benchmark's name, then the arguments of a {@link Job}. */
  public static void main(String[] args) throws RunnerException {
    Options options =
        new OptionsBuilder()
            .include(args[0] + "$")
            .param("arguments", String.join("\n", args))
            .forks(0) // The harness has started this JVM for the one benchmark.
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    RunResult result = new org.openjdk.jmh.runner.Runner(options).runSingle();
    for (IterationResult iteration : result.getAggregatedResult().getIterationResults()) {
      System.out.println(Probe.MEASURED + iteration.getPrimaryResult().getScore());
    }
  }

  @Setup
  public void setUp() throws IOException {
    String[] args = arguments.split("\n");
    job = new Job(args[1], args[2], args[3], args[4], args[5]);
    loader = job.open();
  }

  @Benchmark
  public void steady() throws Exception {
    answers = job.run(loader);
  }

  /** Never searches {@link #loader}: the JDK would share the jars that it had open. */
  @Benchmark
  public void reopen() throws Exception {
    ClassLoader another = job.open();
    answers = job.run(another);
    ((Closeable) another).close();
  }

  @TearDown
  public void printDigest() {
    System.out.println(Digest.of(answers, loader));
  }
}
