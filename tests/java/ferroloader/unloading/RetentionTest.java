package ferroloader.unloading;

import static ferroloader.unloading.Plugins.assertCollected;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.Retention;
import ferroloader.Retention.Kind;
import ferroloader.Unloading;
import java.lang.ref.Reference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Timer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** The collector is the judge: it keeps the loader while the named cause lasts, and no longer. */
class RetentionTest {
  private static final String HOST = "static " + Host.class.getName();

  @TempDir Path folder;
  private Unloading unloading;

  @BeforeEach
  void openHost() throws Exception {
    Host.open();
  }

  @AfterEach
  void loaderGoesOnceTheCauseDoes() throws InterruptedException {
    Host.letGo();
    assertCollected(unloading);
    assertEquals(new Retention(Kind.COLLECTED, List.of()), unloading.whyRetained());
  }

  @Test
  void hostsStaticListIsNamedFieldByField() throws Exception {
    assertEquals(
        HOST
            + ".listeners -> java.util.ArrayList.elementData -> java.lang.Object[]"
            + " -> com.acme.Plugin -> its loader",
        leak("Host.listeners.add(this);").toString());
  }

  @Test
  void shortestOfTwoPathsIsNamed() throws Exception {
    assertPath(
        leak("Host.listeners.add(this); Host.cached = Optional.of(this);"),
        HOST + ".cached",
        "java.util.Optional.value",
        "com.acme.Plugin",
        "its loader");
  }

  @Test
  void runningThreadIsNamedWithThePluginsMethod() throws Exception {
    assertPath(
        leak(
            """
            class Poller { static void poll() { Host.stay(); } }
            new Thread(Poller::poll, "poller").start();
            Host.started.acquire();
            """),
        "thread \"poller\" running com.acme.Plugin$1Poller.poll",
        "com.acme.Plugin$1Poller.class",
        "its loader");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void parkedVirtualThreadIsNamed() throws Exception {
    Retention retention =
        leak(
            """
            Class<?> type = Class.forName("java.lang.Thread$Builder");
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            type.getMethod("name", String.class).invoke(builder, "fiber");
            Runnable task = () -> Host.stay();
            Thread thread = (Thread) type.getMethod("start", Runnable.class).invoke(builder, task);
            Host.started.acquire();
            while (thread.getState() != Thread.State.WAITING) { Thread.yield(); }
            """);
    assertTrue(retention.toString().contains("thread \"fiber\""), retention::toString);
  }

  @Test
  void threadLocalIsNamedWithItsThread() throws Exception {
    assertPath(
        leak("Host.pool.submit(() -> new ThreadLocal<Object>().set(this)).get();"),
        "thread \"host-pool\"",
        "java.lang.Thread.threadLocals",
        "java.lang.ThreadLocal$ThreadLocalMap.table",
        "java.lang.ThreadLocal$ThreadLocalMap$Entry[]",
        "java.lang.ThreadLocal$ThreadLocalMap$Entry.value",
        "com.acme.Plugin",
        "its loader");
  }

  @Test
  void timerIsNamedWithItsTask() throws Exception {
    Timer timer = new Timer("host-timer");
    Host.cached = timer;
    Retention retention =
        leak(
            """
            ((Timer) Host.cached).schedule(new TimerTask() { public void run() {} }, 3_600_000);
            Host.cached = null;
            """);
    timer.cancel();
    assertPath(
        retention,
        "a variable of java.util.TimerThread.mainLoop in thread \"host-timer\"",
        "com.acme.Plugin$1",
        "its loader");
  }

  @Test
  void cachedExceptionIsNamedWithItsStackTraceAndWithoutItsMessage() throws Exception {
    assertPath(
        leak("Host.cached = new IllegalStateException(\"the password\");"),
        HOST + ".cached",
        "java.lang.IllegalStateException.backtrace",
        "java.lang.Object[] (2 times)",
        "com.acme.Plugin.class",
        "its loader");
  }

  @Test
  void classValueOnAClassOfTheJdkIsNamed() throws Exception {
    Host.cached =
        new ClassValue<Object>() {
          @Override
          protected Object computeValue(Class<?> type) {
            return Host.listeners.remove(0);
          }
        };
    Retention retention =
        leak("Host.listeners.add(this); ((ClassValue<?>) Host.cached).get(String.class);");
    ((ClassValue<?>) Host.cached).remove(String.class);
    assertPath(
        retention, "java.lang.String.class.classValueMap", ">>>>", "com.acme.Plugin", "its loader");
  }

  @Test
  void emptyArrayOfThePluginsClassIsNamed() throws Exception {
    assertPath(
        leak("Host.cached = new Plugin[0];"), HOST + ".cached", "com.acme.Plugin[]", "its loader");
  }

  @Test
  void childLoaderIsNamed() throws Exception {
    assertPath(
        leak(
            "Host.cached = new java.net.URLClassLoader(new java.net.URL[0],"
                + " getClass().getClassLoader());"),
        HOST + ".cached",
        "java.net.URLClassLoader.parent",
        "the loader");
  }

  @Test
  void oneEntryAmongManyIsFound() throws Exception {
    assertPath(
        leak(
            """
            List<Object> list = new LinkedList<>();
            for (int i = 0; i < 100_000; i++) { list.add(i == 30_000 ? this : "other"); }
            Host.cached = list;
            """),
        HOST + ".cached",
        "java.util.LinkedList.first",
        "java.util.LinkedList$Node.next (30000 times)",
        "java.util.LinkedList$Node.item",
        "com.acme.Plugin",
        "its loader");
  }

  @Test
  void controlCharactersInAThreadsNameAreEscaped() throws Exception {
    Retention retention =
        leak("new Thread(() -> Host.stay(), \"a\\nb\").start(); Host.started.acquire();");
    assertTrue(retention.toString().startsWith("thread \"a\\nb\" running "), retention::toString);
  }

  @Test
  void callersOwnVariableIsNamedForAnyKindOfLoader() {
    ClassLoader loader = new URLClassLoader(new URL[0]);
    unloading = Unloading.watch(loader);
    assertPath(
        unloading.whyRetained(),
        "a variable of .*RetentionTest.callersOwnVariable.* in thread \".*\"",
        "the loader");
    Reference.reachabilityFence(loader);
  }

  @Test
  void softReferenceIsReportedAsSuch() throws Exception {
    unloading =
        Plugins.start(folder, "Host.cached = new java.lang.ref.SoftReference<>(this);").unload();
    Retention retention = unloading.whyRetained();
    assertEquals(Kind.SOFT, retention.kind());
    assertEquals(
        "only softly reachable: "
            + HOST
            + ".cached -> java.lang.ref.SoftReference.referent -> com.acme.Plugin -> its loader",
        retention.toString());
  }

  @Test
  void longerStrongPathBeatsSoftAndWeakOnes() throws Exception {
    Retention retention =
        leak(
            """
            Host.cached = new java.lang.ref.SoftReference<>(this);
            Host.listeners.add(new java.lang.ref.WeakReference<>(this));
            Host.listeners.add(Optional.of(Optional.of(this)));
            """);
    assertPath(
        retention, ">>>>", "java.util.Optional.value (2 times)", "com.acme.Plugin", "its loader");
  }

  @Test
  void weakReferencesAreNoCause() throws Exception {
    unloading = Plugins.start(folder, "Host.cached = new WeakHashMap<>(Map.of(this, 1));").unload();
    assertEquals("the loader has been collected", unloading.whyRetained().toString());
    assertNotNull(Host.cached);
  }

  private Retention leak(String statements) throws Exception {
    unloading = Plugins.start(folder, statements).unload();
    assertFalse(unloading.awaitCollection(Duration.ZERO));
    Retention retention = unloading.whyRetained();
    assertEquals(Kind.STRONG, retention.kind(), retention::toString);
    return retention;
  }

  private static void assertPath(Retention retention, String... steps) {
    assertLinesMatch(List.of(steps), retention.path());
  }
}
