package ferroloader.reliability;

import static ferroloader.support.Jar.marker;
import static ferroloader.support.LoaderKind.sameOutput;
import static ferroloader.support.Resources.bytes;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With two carriers, a few pinned threads that wait for an unmounted one are a deadlock. */
@EnabledForJreRange(min = JRE.JAVA_21)
@Tag("heavy")
class VirtualThreadTest {
  private static final int CLASSES = 200;

  @TempDir Path directory;

  private static Jvm withTwoCarriers() {
    return Jvm.current()
        .options("-Djdk.virtualThreadScheduler.parallelism=2")
        .options("-Djdk.virtualThreadScheduler.maxPoolSize=2")
        .timeout(Duration.ofMinutes(2));
  }

  @Test
  void missesThroughAChildWhileOthersUseItsParentDoNotHang() throws IOException {
    for (int i = 0; i < 40; i++) {
      marker("" + i).manifest().writeTo(directory.resolve(i + ".jar"));
    }
    assertEquals(List.of("done"), sameOutput(withTwoCarriers(), ParentLocks.class, directory));
  }

  static final class ParentLocks {
    public static void main(String[] arguments) throws Exception {
      Path[] jars =
          IntStream.range(0, 40)
              .mapToObj(i -> Path.of(arguments[1], i + ".jar"))
              .toArray(Path[]::new);
      for (int round = 0; round < 30; round++) {
        try (var parent = LoaderKind.JDK.on(jars);
            var child = LoaderKind.valueOf(arguments[0]).under(parent)) {
          List<Callable<Object>> jobs = new ArrayList<>();
          for (int i = 0; i < 400; i++) {
            ClassLoader asked = i % 2 == 0 ? child : parent;
            boolean reads = i % 4 == 3;
            jobs.add(() -> missAndRead(asked, reads));
          }
          // A static initialiser pins its thread in the JDK too, so they all run before.
          finish(round == 0 ? Executors.newSingleThreadExecutor() : virtualThreads(), jobs);
        }
      }
      System.out.println("done");
    }

    private static Object missAndRead(ClassLoader loader, boolean reads) throws IOException {
      for (int i = 0; i < 10; i++) {
        String name = "gone.C" + i;
        if (reads) {
          bytes(loader.getResourceAsStream(JarFile.MANIFEST_NAME));
        } else {
          assertNull(Class.forName(loader.getUnnamedModule(), name));
        }
        assertThrows(ClassNotFoundException.class, () -> loader.loadClass(name));
      }
      return null;
    }
  }

  /** {@code URLClassLoader} can hang here, so it is no baseline. */
  @ParameterizedTest
  @ValueSource(strings = {"parent-first", "child-first", "subclass"})
  void classesWithCommonSupertypesDoNotHang(String mode) throws IOException {
    List<String> sources = new ArrayList<>();
    for (int i = 0; i < CLASSES / 2; i++) {
      // Chains of four classes, each with an interface that extends one of a few others.
      int own = i + CLASSES / 2;
      String parent = i % 4 == 0 ? "Object" : "C" + (i - 1);
      String common = i < 5 ? "Cloneable" : "C" + (CLASSES / 2 + i % 5);
      sources.add("class C%d extends %s implements C%d {}".formatted(i, parent, own));
      sources.add("interface C%d extends %s {}".formatted(own, common));
    }
    Path jar = Javac.compile(String.join("\n", sources)).writeTo(directory.resolve("a.jar"));
    withTwoCarriers().runMain(Supertypes.class, jar, mode).assertSuccess();
  }

  static final class Supertypes {
    public static void main(String[] arguments) throws Exception {
      for (int round = 0; round < 100; round++) {
        try (var loader =
            open(NativeClassLoader.builder().add(Path.of(arguments[0])), arguments[1])) {
          List<Callable<Object>> jobs = new ArrayList<>();
          for (int thread = 0; thread < 8; thread++) {
            Random order = new Random(round + thread);
            jobs.add(() -> loadAll(loader, order));
          }
          finish(virtualThreads(), jobs);
        }
      }
    }

    private static NativeClassLoader open(LoaderBuilder builder, String mode) throws IOException {
      return switch (mode) {
        case "subclass" -> new Subclass(builder);
        case "child-first" -> builder.childFirst().build();
        default -> builder.build();
      };
    }

    private static Object loadAll(ClassLoader loader, Random order) throws ClassNotFoundException {
      List<Integer> numbers = new ArrayList<>(IntStream.range(0, CLASSES).boxed().toList());
      Collections.shuffle(numbers, order);
      for (int number : numbers) {
        assertSame(loader, loader.loadClass("C" + number).getClassLoader());
      }
      return null;
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"p.Orphan", "p.OrphansChild", "p.Hen", "p.Itself", "p.Cut", "p.Moved", "p.B"})
  void loadingSupertypesFirstChangesNoOutcome(String name) throws Exception {
    Path jar =
        marker("a")
            .addClass("p.B", "", "p.A")
            .addClass("p.Orphan", "", "p.Gone")
            .addClass("p.OrphansChild", "", "p.Orphan")
            .addClass("p.Hen", "", "p.Egg")
            .addClass("p.Egg", "", "p.Hen")
            .addClass("p.Itself", "", "p.Itself")
            .add("p/Cut.class", Arrays.copyOf(ClassFiles.of("p.Cut", "", "p.Gone"), 100))
            .add("p/Moved.class", ClassFiles.of("q.Moved", "", "p.A"))
            .writeTo(directory.resolve("a.jar"));
    assertEquals(outcome(LoaderKind.JDK, jar, name), outcome(LoaderKind.OURS, jar, name));
  }

  private static String outcome(LoaderKind kind, Path jar, String name) throws Exception {
    try (var loader = kind.on(jar)) {
      return virtualThreads().submit(() -> loader.loadClass(name).getSuperclass()).get().toString();
    } catch (ExecutionException e) {
      return e.getCause() + ", caused by " + e.getCause().getCause();
    }
  }

  private static final class Subclass extends NativeClassLoader {
    static {
      registerAsParallelCapable();
    }

    Subclass(LoaderBuilder builder) throws IOException {
      super(builder);
    }
  }

  private static ExecutorService virtualThreads() throws ReflectiveOperationException {
    return (ExecutorService)
        Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  private static void finish(ExecutorService threads, List<Callable<Object>> jobs)
      throws Exception {
    try {
      for (Future<Object> job : threads.invokeAll(jobs)) {
        job.get();
      }
    } finally {
      threads.shutdown();
    }
  }
}
