package ferroloader.unload;

import ferroloader.bridge.Internals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shutdown hooks, and the context loaders of threads. */
final class Threads {
  private Threads() {}

  static void sweepHooks(Sweep sweep) {
    for (Thread hook : hooks()) {
      if (sweep.owns(hook) || sweep.owns(task(hook))) {
        sweep.undo(
            "remove the shutdown hook \"" + hook.getName() + "\"",
            () -> Runtime.getRuntime().removeShutdownHook(hook));
      } else {
        sweepContextLoader(sweep, hook);
      }
    }
  }

  static void sweepContextLoaders(Sweep sweep) {
    all().forEach(thread -> sweepContextLoader(sweep, thread));
  }

  /** The live platform threads, and the current one even if it is virtual. */
  static List<Thread> all() {
    ThreadGroup top = Thread.currentThread().getThreadGroup();
    while (top.getParent() != null) {
      top = top.getParent();
    }
    Thread[] threads = new Thread[32];
    int count;
    while ((count = top.enumerate(threads)) == threads.length) {
      threads = new Thread[2 * count];
    }
    List<Thread> all = new ArrayList<>(Arrays.asList(threads).subList(0, count));
    all.add(Thread.currentThread());
    return all;
  }

  private static void sweepContextLoader(Sweep sweep, Thread thread) {
    if (sweep.covers(thread.getContextClassLoader())) {
      sweep.undo(
          "reset the context loader of the thread \"" + thread.getName() + "\"",
          () -> thread.setContextClassLoader(sweep.loader.getParent()));
    }
  }

  /** None once the JVM has begun to run them. */
  private static List<Thread> hooks() {
    Class<?> registry = Internals.type("java.lang.ApplicationShutdownHooks");
    synchronized (registry) {
      return Internals.get(registry, null, "hooks", "Ljava/util/IdentityHashMap;")
              instanceof Map<?, ?> hooks
          ? hooks.keySet().stream().map(Thread.class::cast).toList()
          : List.of();
    }
  }

  private static @Nullable Object task(Thread thread) {
    if (Runtime.version().feature() < 19) {
      return Internals.get(Thread.class, thread, "target", "Ljava/lang/Runnable;");
    }
    Object holder = Internals.get(Thread.class, thread, "holder", "Ljava/lang/Thread$FieldHolder;");
    return holder == null
        ? null
        : Internals.get(holder.getClass(), holder, "task", "Ljava/lang/Runnable;");
  }
}
