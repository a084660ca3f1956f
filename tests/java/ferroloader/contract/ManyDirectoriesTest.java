package ferroloader.contract;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.LoaderKind;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Directories stay live where there are enough of them, and enough misses, for the library to stop
 * probing. Both loaders are open on the same files, and are asked right after each change.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "symbolic links need a privilege")
class ManyDirectoriesTest {
  private static final int DIRECTORIES = 10;
  private static final List<String> NAMES =
      List.of("r", "a/r", "b/r", "a/a/r", "a/b/r", "b/a/r", "b/b/r", "a/b/a/r", "a", "a/", "a/b/");

  @TempDir Path root;
  private URLClassLoader jdk;
  private URLClassLoader ours;

  @BeforeEach
  void openBoth() throws IOException {
    Path[] classPath = new Path[DIRECTORIES];
    for (int i = 0; i < DIRECTORIES; i++) {
      classPath[i] = Files.createDirectories(root.resolve("build/m" + i + "/classes"));
    }
    classPath[9] = Files.createSymbolicLink(root.resolve("link"), classPath[9]);
    Files.createDirectories(root.resolve("build/m1/classes/a"));
    jdk = LoaderKind.JDK.on(classPath);
    ours = LoaderKind.OURS.on(classPath);
    missOften(2000);
    assertSameAnswers("at first");
  }

  @AfterEach
  void closeBoth() throws IOException {
    jdk.close();
    ours.close();
  }

  static Stream<String> changes() {
    return Stream.of(
        "write build/m0/classes/a/r",
        "write build/m1/classes/a/b/r",
        "write build/m9/classes/a/b/a/r",
        "write out/a/b/r; move out/a build/m0/classes/a",
        "write build/m0/classes/b/r; move build/m0/classes/b build/m0/classes/a",
        "write build/m0/classes/a; delete build/m0/classes/a; write build/m0/classes/a/r",
        "delete build/m1/classes/a; folder build/m1/classes/a; write build/m1/classes/a/b/r",
        "write out/r; link build/m0/classes/a out",
        "link build/m0/classes/a out; write out/r",
        "folder out; link build/m0/classes/a out; write out/b/r",
        "folder out/in; link build/m0/classes/a out/in; move out old; write out/in/b/r",
        "folder one; link via one; link build/m0/classes/a via; write two/b/r; link via two",
        "delete build/m0/classes; write build/m0/classes/a/r",
        "write out/a/r; delete build/m0/classes; move out build/m0/classes",
        "write out/a/r; delete build/m0/classes; link build/m0/classes out",
        "move build/m0 old; write build/m0/classes/a/r",
        "write new/m3/classes/a/r; move build old; move new build",
        "write new/m3/classes/a/r; move build old; link build new");
  }

  @ParameterizedTest
  @MethodSource("changes")
  void changeIsSeenByTheVeryNextLookup(String changes) throws IOException {
    for (String change : changes.split("; ")) {
      missOften(1000);
      assertSameAnswers("before " + change);
      apply(change);
      assertSameAnswers(change);
    }
    assertTrue(
        NAMES.stream().anyMatch(name -> name.endsWith("/r") && ours.getResource(name) != null));
  }

  @Test
  void classWrittenAfterItWasMissedLoads() throws Exception {
    assertThrows(ClassNotFoundException.class, () -> ours.loadClass("p.A"));
    marker("late").writeDirectory(root.resolve("build/m5/classes"));
    assertEquals("late", tagOf(ours.loadClass("p.A")));
  }

  @Test
  void changeIsSeenBehindMoreEventsThanTheSystemQueues() throws IOException {
    Path busy = root.resolve("build/m2/classes/busy");
    for (int i = 0; i < 17_000; i++) {
      Files.delete(Files.createFile(busy));
    }
    apply("write build/m0/classes/a/r");
    assertNotNull(ours.getResource("a/r"));
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2, 3, 4})
  void randomChangesAreSeenAsTheJdkSeesThem(long seed) throws IOException {
    Random random = new Random(seed);
    List<String> verbs = List.of("write", "write", "folder", "delete", "move", "move", "link");
    List<String> history = new ArrayList<>();
    while (history.size() < 150) {
      String change = pick(random, verbs) + " " + somePath(random) + " " + somePath(random);
      history.add(change);
      try {
        apply(change);
      } catch (IOException ignored) {
        // A file is in the way, say. What was done until then is a change like any other.
      }
      assertSameAnswers(String.join("; ", history));
      missOften(random.nextInt(600));
      assertSameAnswers(String.join("; ", history));
    }
  }

  private static String somePath(Random random) {
    if (random.nextInt(12) == 0) {
      return pick(random, List.of("build", "build/m0", "build/m1", "out"));
    }
    List<String> starts =
        List.of("build/m0/classes", "build/m1/classes", "build/m9/classes", "out");
    StringBuilder path = new StringBuilder(pick(random, starts));
    for (int depth = random.nextInt(3); depth > 0; depth--) {
      path.append(random.nextBoolean() ? "/a" : "/b");
    }
    return path + (random.nextInt(3) == 0 ? "/r" : "");
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void apply(String change) throws IOException {
    String[] words = change.split(" ");
    Path path = root.resolve(words[1]);
    Files.createDirectories(path.getParent());
    switch (words[0]) {
      case "write" -> Files.writeString(path, change);
      case "folder" -> Files.createDirectories(path);
      case "move" -> Files.move(path, root.resolve(words[2]), StandardCopyOption.ATOMIC_MOVE);
      case "link" -> {
        Files.deleteIfExists(path);
        Files.createSymbolicLink(path, root.resolve(words[2]));
      }
      default -> delete(path);
    }
  }

  private static void delete(Path tree) throws IOException {
    try (Stream<Path> paths = Files.walk(tree)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  private void missOften(int count) {
    for (int i = 0; i < count; i++) {
      assertNull(ours.findResource("a/b/gone" + i));
    }
  }

  private void assertSameAnswers(String history) throws IOException {
    for (String name : NAMES) {
      assertEquals(
          Collections.list(jdk.findResources(name)).toString(),
          Collections.list(ours.findResources(name)).toString(),
          () -> name + " after " + history);
    }
  }
}
