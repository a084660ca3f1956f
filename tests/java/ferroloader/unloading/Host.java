package ferroloader.unloading;

import java.io.ObjectStreamConstants;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Where plugins leave things. The interface's constants shift the numbers of its fields. */
public final class Host implements ObjectStreamConstants {
  public static final List<Object> listeners = new ArrayList<>();
  public static final Semaphore started = new Semaphore(0);
  public static Object cached;
  public static ExecutorService pool;
  private static volatile Semaphore stop;

  private Host() {}

  /** Says that a thread has started, and keeps it until the test ends. */
  public static void stay() {
    Semaphore ofThisTest = stop;
    started.release();
    ofThisTest.acquireUninterruptibly();
  }

  /** A running thread that inherits nothing from the caller. */
  public static Thread newThread(String name) throws Exception {
    Thread thread = pool.submit(() -> new Thread(Host::stay, name)).get();
    thread.start();
    started.acquire();
    return thread;
  }

  /** The thread starts here, so that it inherits nothing from a plugin. */
  static void open() throws Exception {
    stop = new Semaphore(0);
    pool = Executors.newSingleThreadExecutor(task -> new Thread(task, "host-pool"));
    pool.submit(() -> {}).get();
  }

  static void letGo() throws InterruptedException {
    listeners.clear();
    cached = null;
    stop.release(Integer.MAX_VALUE);
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.MINUTES);
  }
}
