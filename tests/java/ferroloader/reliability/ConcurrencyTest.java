package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.ClassFiles.entryName;
import static ferroloader.support.ClassFiles.noise;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.text;
import static ferroloader.support.Resources.texts;
import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Signer;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(ConcurrencyTest.Threads.class)
@Timeout(value = 5, unit = TimeUnit.MINUTES) // Ends a deadlock.
class ConcurrencyTest {
  private static final int CLASSES = 120;

  enum Threads {
    PLATFORM,
    VIRTUAL
  }

  @Parameter Threads kind;
  @TempDir Path directory;
  private ExecutorService threads;

  @BeforeEach
  void startThreads() throws ReflectiveOperationException {
    if (kind == Threads.PLATFORM) {
      threads = Executors.newCachedThreadPool();
    } else {
      assumeTrue(Runtime.version().feature() >= 21, "virtual threads need Java 21");
      threads =
          (ExecutorService)
              Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }
  }

  @AfterEach
  void stopThreads() {
    if (threads != null) {
      threads.shutdownNow();
    }
  }

  @Test
  void manyThreadsGetOneClassForEachName() throws Exception {
    Path[] jars = writeJars(12);
    for (int round = 0; round < 5; round++) {
      Set<Class<?>> classes = ConcurrentHashMap.newKeySet();
      try (var loader = loaderOn(jars)) {
        together(
            kind == Threads.VIRTUAL ? 200 : 16,
            thread -> {
              for (int i : shuffled(thread)) {
                classes.add(loader.loadClass(name(i)));
              }
              assertEquals(
                  List.of("" + thread % CLASSES), texts(loader, thread % CLASSES + ".txt"));
            });
        assertEquals(CLASSES, classes.size());
        assertEquals(CLASSES, loader.stats().classesFound());
      }
    }
  }

  /** {@code URLClassLoader} hangs here within a few rounds, on virtual threads and few cores. */
  @Test
  void threadsThatWaitForASupertypeDoNotStarveItsLoader() throws Exception {
    Path[] jars = writeJars(2);
    for (int round = 0; round < 200; round++) {
      int seed = round;
      try (var loader = loaderOn(jars)) {
        together(
            8,
            thread -> {
              for (int i : shuffled(seed + thread)) {
                assertEquals(name(i), loader.loadClass(name(i)).getName());
              }
            });
      }
    }
  }

  @Test
  void lockOfANameIsOneObjectWhileTheCollectorRuns() throws Exception {
    Path[] jars = writeJars(2);
    for (int round = 0; round < 5; round++) {
      try (var loader = loaderOn(jars)) {
        together(
            5,
            thread -> {
              for (int i = 0; i < CLASSES; i++) {
                // A second lock would let two threads define the class, which is a LinkageError.
                assertEquals(name(i), loader.loadClass(name(i)).getName());
                if (thread == 0 && i % 50 == 0) {
                  System.gc();
                }
              }
            });
      }
    }
  }

  @Test
  void loadersThatDelegateToEachOtherDoNotDeadlock() throws Exception {
    Path[] jars = writeJars(2);
    for (int round = 0; round < 20; round++) {
      try (var even = new OpenLoader(jars[0]);
          var odd = new OpenLoader(jars[1])) {
        even.peer = odd;
        odd.peer = even;
        together(
            8,
            thread -> {
              for (int i : shuffled(thread)) {
                Class<?> loaded = (thread % 2 == 0 ? even : odd).loadClass(name(i));
                assertSame(i % 2 == 0 ? even : odd, loaded.getClassLoader());
              }
            });
      }
    }
  }

  @Test
  void urlAddedDuringLoadsIsSeenAtOnceAndSearchedInTheOrderOfGetUrls() throws Exception {
    Path[] jars = writeJars(12);
    for (int round = 0; round < 20; round++) {
      try (var loader = new OpenLoader()) {
        together(
            jars.length,
            thread -> {
              assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Gone"));
              loader.add(jars[thread]);
              for (int i = thread; i < CLASSES; i += jars.length) {
                assertEquals("" + i, text(loader.getResourceAsStream(i + ".txt")));
                loader.add(jars[(i + 1) % jars.length]);
              }
            });
        assertEquals(
            Stream.of(loader.getURLs()).map(url -> "jar:" + url + "!/all.txt").toList(),
            Collections.list(loader.getResources("all.txt")).stream().map(URL::toString).toList());
        assertEquals(jars.length, loader.getURLs().length);
      }
    }
  }

  @ParameterizedTest(name = "signed: {0}")
  @ValueSource(booleans = {false, true})
  void closeDuringLoadsAndReadsGivesNotFoundOrAnIoException(boolean signed) throws Exception {
    Jar content = content(0, 1).addAll("", marker("later")).add("big.bin", noise(300_000));
    Path jar = (signed ? Signer.FIRST.sign(content) : content).writeTo(directory.resolve("a.jar"));
    for (int round = 0; round < 60; round++) {
      NativeClassLoader loader = loaderOn(jar);
      AtomicInteger stepsUntilClose = new AtomicInteger(round + 1);
      together(
          4,
          thread -> {
            for (int i = 0; i < CLASSES && stepsUntilClose.get() > -8; i++) {
              useUnlessClosed(loader, thread, i);
              if (stepsUntilClose.decrementAndGet() == 0) {
                loader.close();
              }
            }
          });
      assertNull(loader.getResource("r.txt"));
    }
    try (var later = loaderOn(jar)) {
      assertServes(later, "later");
    }
    if (!OS.MAC.isCurrentOs()) {
      assertEquals(List.of(), ThisProcess.openFilesUnder(directory));
    }
  }

  private static void useUnlessClosed(ClassLoader loader, int way, int i) {
    try {
      if (way == 0) {
        // Its superclass is loaded by now, or the JVM would report that as an error of its own.
        assertEquals(name(i), loader.loadClass(name(i)).getName());
      } else if (way == 1) {
        assertTrue(List.of("" + i).containsAll(texts(loader, i + ".txt")));
      } else {
        String name = way == 2 ? i + ".txt" : "big.bin";
        InputStream stream = loader.getResourceAsStream(name);
        if (stream != null) {
          assertEquals(way == 2 ? ("" + i).length() : 300_000, bytes(stream).length);
        }
      }
    } catch (ClassNotFoundException | IOException expected) {
      // The loader was closed first.
    }
  }

  private interface Task {
    void run(int thread) throws Exception;
  }

  private void together(int count, Task task) throws Exception {
    CyclicBarrier start = new CyclicBarrier(count);
    List<Future<?>> results = new ArrayList<>();
    for (int thread : IntStream.range(0, count).toArray()) {
      results.add(
          threads.submit(
              () -> {
                start.await();
                task.run(thread);
                return null;
              }));
    }
    for (Future<?> result : results) {
      result.get();
    }
  }

  private Path[] writeJars(int count) throws IOException {
    Path[] jars = new Path[count];
    for (int i = 0; i < count; i++) {
      jars[i] = content(i, count).writeTo(directory.resolve(i + ".jar"));
    }
    return jars;
  }

  /** Every {@code step}th class and resource. Classes form chains of four, across the jars. */
  private static Jar content(int first, int step) {
    Jar jar = new Jar().manifest("Implementation-Title: t").add("all.txt", "");
    for (int i = first; i < CLASSES; i += step) {
      jar.addClass(name(i), "", i % 4 == 0 ? "java.lang.Object" : name(i - 1));
      jar.add(i + ".txt", "" + i);
    }
    return jar;
  }

  private static String name(int i) {
    return "p" + i % 10 + ".C" + i;
  }

  private static List<Integer> shuffled(int seed) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, CLASSES).boxed().toList());
    Collections.shuffle(order, new Random(seed));
    return order;
  }

  /** Lets anyone add a jar, and asks a peer for the classes that it lacks. */
  private static final class OpenLoader extends NativeClassLoader {
    static {
      registerAsParallelCapable();
    }

    private volatile ClassLoader peer;

    OpenLoader(Path... jars) throws IOException {
      super(urls(jars), null);
    }

    void add(Path jar) throws IOException {
      addURL(jar.toUri().toURL());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      boolean isPeers =
          peer != null && name.startsWith("p") && findResource(entryName(name)) == null;
      return isPeers ? peer.loadClass(name) : super.loadClass(name, resolve);
    }
  }
}
