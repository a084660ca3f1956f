package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.text;
import static ferroloader.support.Resources.texts;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "needs ulimit")
class DescriptorLimitTest {
  private static final int LIMIT = 1024;

  @TempDir Path directory;

  @Test
  void twiceAsManyJarsAsDescriptorsAreAllFoundWithSomeToSpare() throws IOException {
    runUnderTheLimit(ManyJars.class);
  }

  @Test
  void descriptorsAreKeptWhileTheLimitIsFar() throws IOException {
    runUnderTheLimit(FewJars.class);
  }

  @Test
  void jarThatMetNoFreeDescriptorIsAnErrorNowAndFoundLater() throws IOException {
    runUnderTheLimit(NoDescriptors.class);
  }

  @Test
  void resourceThatMetNoFreeDescriptorIsNeverTakenForAbsent() throws IOException {
    runUnderTheLimit(NoDescriptorsForResources.class);
  }

  private void runUnderTheLimit(Class<?> program) throws IOException {
    // Container support opens and closes files on the JVM's own threads.
    Jvm.current()
        .maxOpenFiles(LIMIT)
        .options("-XX:-UseContainerSupport", "-XX:-UseDynamicNumberOfCompilerThreads")
        .runMain(program, directory)
        .assertSuccess();
  }

  /** Jar N holds a marker and the class CN, all tagged N. */
  private static Path[] writeJars(String directory, int count) throws IOException {
    Path[] jars = new Path[count];
    for (int i = 0; i < count; i++) {
      jars[i] = marker("" + i).addClass("C" + i, "" + i).writeTo(Path.of(directory, i + ".jar"));
    }
    return jars;
  }

  private static List<InputStream> takeFreeDescriptors() {
    List<InputStream> taken = new ArrayList<>();
    try {
      while (true) {
        taken.add(new FileInputStream("/dev/null"));
      }
    } catch (FileNotFoundException noneLeft) {
      return taken;
    }
  }

  private static void release(List<InputStream> streams) throws IOException {
    for (InputStream stream : streams) {
      stream.close();
    }
  }

  static final class ManyJars {
    public static void main(String[] arguments) throws Exception {
      Path[] jars = writeJars(arguments[0], 2000);
      NativeClassLoader loader = loaderOn(jars);
      List<String> tags = IntStream.range(0, jars.length).mapToObj(String::valueOf).toList();
      assertEquals(tags, texts(loader, "r.txt"));
      for (String tag : tags.subList(0, 1999)) {
        assertEquals(tag, tagOf(loader.loadClass("C" + tag)));
      }
      List<InputStream> spare = takeFreeDescriptors();
      release(spare);
      assertTrue(spare.size() >= LIMIT / 8, spare.size() + " descriptors to spare");

      new Jar().addClass("C1999", "replaced").replace(jars[1999]);
      assertMentions(
          assertThrows(ClassNotFoundException.class, () -> loader.loadClass("C1999")),
          "1999.jar",
          "changed");
    }
  }

  static final class FewJars {
    public static void main(String[] arguments) throws Exception {
      Path[] jars = writeJars(arguments[0], LIMIT / 2);
      NativeClassLoader loader = loaderOn(jars);
      List<String> before = texts(loader, "r.txt");
      for (Path jar : jars) {
        Files.delete(jar);
      }
      assertEquals(jars.length, before.size());
      assertEquals(before, texts(loader, "r.txt"));
    }
  }

  static final class NoDescriptorsForResources {
    private static final List<ThrowingConsumer<ClassLoader>> QUESTIONS =
        List.of(
            loader -> assertEquals("own", text(loader.getResource("r.txt").openStream())),
            loader -> assertEquals("own", text(loader.getResourceAsStream("r.txt"))),
            loader -> assertEquals(List.of("own", "parent"), texts(loader, "r.txt")),
            loader -> assertEquals(1, ServiceLoader.load(Runnable.class, loader).stream().count()),
            loader -> assertEquals("own", tagOf(loader.loadClass("p.A"))));

    public static void main(String[] arguments) throws Throwable {
      Jar content = marker("own").add("META-INF/services/java.lang.Runnable", "p.A");
      ClassLoader parent = loaderOn(marker("parent").writeTo(Path.of(arguments[0], "parent.jar")));
      assertServes(parent, "parent");
      Path jar = content.writeTo(Path.of(arguments[0], "own.jar"));
      for (Path place : List.of(jar, content.writeDirectory(Path.of(arguments[0], "own")))) {
        for (ThrowingConsumer<ClassLoader> question : QUESTIONS) {
          try (var warmUp = new ChildFirst(parent, place)) {
            question.accept(warmUp);
          }
          try (var loader = new ChildFirst(parent, place)) {
            assertFailsWithoutDescriptors(() -> question.accept(loader));
            question.accept(loader);
          }
        }
      }
    }

    private static void assertFailsWithoutDescriptors(Executable question) throws IOException {
      assertThrows(Error.class, Assertions::fail); // Loads JUnit's classes while that is possible.
      List<InputStream> taken = takeFreeDescriptors();
      Throwable failure = assertThrows(Throwable.class, question);
      release(taken);
      assertMentions(failure, "Too many open files");
    }
  }

  /** Gets its class path late, since the builder would open it at once. */
  private static final class ChildFirst extends NativeClassLoader {
    ChildFirst(ClassLoader parent, Path place) throws IOException {
      super(builder().parent(parent).childFirst());
      addURL(place.toUri().toURL());
    }
  }

  static final class NoDescriptors {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    public static void main(String[] arguments) throws Exception {
      Path[] jars = writeJars(arguments[0], 2);
      Path classes = marker("directory").writeDirectory(Path.of(arguments[0], "classes"));
      NativeClassLoader onJar = loaderOn(jars[1]);
      NativeClassLoader onDirectory = loaderOn(classes);
      // The JVM needs descriptors to load this program's own classes, so those come first.
      // Left to the collector, this loader could free a descriptor in the middle of the test.
      try (var warmUp = loaderOn(jars[0], classes)) {
        assertServes(warmUp, "0");
        assertEquals(List.of("0", "directory"), texts(warmUp, "r.txt"));
        assertThrows(ClassNotFoundException.class, () -> warmUp.loadClass("p.Gone"));
      }

      long threads = THREADS.getTotalStartedThreadCount();
      List<InputStream> taken = takeFreeDescriptors();
      var inJar = assertThrows(ClassNotFoundException.class, () -> onJar.loadClass("p.A"));
      var inDirectory =
          assertThrows(ClassNotFoundException.class, () -> onDirectory.loadClass("p.A"));
      long threadsSince = THREADS.getTotalStartedThreadCount() - threads;
      release(taken);
      assertEquals(0, threadsSince, "A logger that starts now can break the JDK's initialisers");
      assertMentions(inJar, "1.jar", "os error 24");
      assertMentions(inDirectory, "A.class", "os error 24");
      assertServes(onJar, "1");
      assertServes(onDirectory, "directory");
    }
  }
}
