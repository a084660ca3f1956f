package ferroloader.reliability;

import static ferroloader.reliability.Loaders.assertServes;
import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.LoaderKind.sameOutput;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;

import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import ferroloader.support.Outcome;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("heavy")
class OutOfMemoryTest {
  private static final int LARGE = 60 << 20;

  @TempDir Path directory;

  static Stream<Named<Supplier<Jar>>> largeJars() {
    return Stream.of(
        named("class", () -> new Jar().add("p/A.class", ClassFiles.ofSize("p.A", "a", LARGE))),
        named("manifest", () -> marker("a").add(JarFile.MANIFEST_NAME, "\n".repeat(LARGE))),
        named("names", OutOfMemoryTest::withLongNames));
  }

  private static Jar withLongNames() {
    Jar jar = marker("a");
    IntStream.range(0, LARGE / 60_000).forEach(i -> jar.add(i + "n".repeat(60_000), ""));
    return jar;
  }

  @ParameterizedTest
  @MethodSource("largeJars")
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs prlimit")
  void largeAllocationThatFailsIsAnErrorNowAndWorksLater(Supplier<Jar> large) throws IOException {
    runShort(ShortOfNativeMemory.class, large.get());
  }

  @ParameterizedTest(name = "many sections: {0}")
  @ValueSource(booleans = {false, true})
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs prlimit")
  void manifestThatBarelyFitsDoesNotAbortTheJvm(boolean hasSections) throws IOException {
    String rest = hasSections ? "\nName: a\nA: b\n".repeat(400_000) : "\n".repeat(15 << 20) + "end";
    runShort(WithLittleToSpare.class, marker("a").add(JarFile.MANIFEST_NAME, "A: b\n" + rest));
  }

  /**
   * The heap is all there from the start, and no compiler allocates: only the library runs short.
   */
  private void runShort(Class<?> program, Jar large) throws IOException {
    Path jar = large.stored().writeTo(directory.resolve("large.jar"));
    Jvm.current()
        .options("-Xms400m", "-Xmx400m", "-XX:+UseSerialGC", "-Xint")
        .runMain(program, jar, marker("later").writeTo(directory.resolve("later.jar")))
        .assertSuccess();
  }

  static final class ShortOfNativeMemory {
    public static void main(String[] jars) throws Exception {
      NativeClassLoader loader = openAndLimitMemory(jars);
      assertThrows(OutOfMemoryError.class, () -> loader.loadClass("p.A"));
      limitData("unlimited");
      assertEquals("a", tagOf(loader.loadClass("p.A")));
    }
  }

  static final class WithLittleToSpare {
    public static void main(String[] jars) throws Exception {
      NativeClassLoader loader = openAndLimitMemory(jars);
      try {
        loader.loadClass("p.A");
      } catch (OutOfMemoryError allowed) {
        limitData("unlimited");
      }
      assertEquals("a", tagOf(loader.loadClass("p.A")));
    }
  }

  private static NativeClassLoader openAndLimitMemory(String[] jars) throws Exception {
    assertServes(loaderOn(Path.of(jars[1])), "later");
    limitData("unlimited"); // Starting a process takes memory the first time.
    limitData(String.valueOf((ThisProcess.dataMegabytes() + 24) << 20));
    return loaderOn(Path.of(jars[0]), Path.of(jars[1]));
  }

  private static void limitData(String bytes) throws IOException {
    String process = "--pid=" + ProcessHandle.current().pid();
    Outcome.of(new ProcessBuilder("prlimit", process, "--data=" + bytes + ":")).assertSuccess();
  }

  @Test
  void firstLoaderMadeWhileTheHeapIsFullLeavesLaterOnesWorking() throws IOException {
    Path jar = marker("a").writeTo(directory.resolve("a.jar"));
    Jvm jvm = Jvm.current().options("-Xmx16m", "-XX:+UseSerialGC");
    assertEquals(List.of("a"), sameOutput(jvm, FullHeap.class, jar));
  }

  static final class FullHeap {
    private static Object[] ballast;

    public static void main(String[] arguments) throws Exception {
      Path jar = Path.of(arguments[1]);
      LoaderKind kind = LoaderKind.valueOf(arguments[0]);
      LoaderKind.JDK.on(jar).loadClass("p.A");
      // An Error in a static initialiser is final for any class, and not the library's doing.
      Class.forName(NativeClassLoader.class.getName());
      try {
        while (true) {
          ballast = new Object[] {ballast, new byte[4000]};
        }
      } catch (OutOfMemoryError expected) {
        // The heap is full.
      }
      for (int attempt = 0; attempt < 100; attempt++) {
        try {
          kind.on(jar);
          break;
        } catch (Error stillFull) {
          for (int i = 0; i < 4; i++) {
            ballast = (Object[]) ballast[0];
          }
        }
      }
      ballast = null;
      System.out.println(tagOf(kind.on(jar).loadClass("p.A")));
    }
  }
}
