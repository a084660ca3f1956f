package ferroloader.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/**
 * The base of every topic. A scenario runs once on {@code URLClassLoader} and once on {@code
 * NativeClassLoader}, each in a directory of its own, and must observe the same things. The running
 * JDK thus supplies the expected values.
 */
abstract class Contract {
  @TempDir Path root;

  /** Writes fixtures, opens loaders and makes observations. */
  interface Scenario {
    void run(Probe probe) throws Exception;
  }

  void compare(Scenario scenario) throws Exception {
    assertSameObservations(
        observe(URLClassLoader.class, scenario), observe(NativeClassLoader.class, scenario));
  }

  /** Compares the loaders on one jar that holds {@link Fixtures#library}, however it is written. */
  void compareLibrary(byte[] archive) throws Exception {
    compare(p -> p.file("lib.jar", archive).open("lib.jar").readLibrary().usedNativePath());
  }

  List<String> observe(Class<? extends URLClassLoader> type, Scenario scenario) throws Exception {
    Path directory = Files.createDirectory(root.resolve(type.getSimpleName())).toRealPath();
    try (Probe probe = new Probe(directory, type)) {
      scenario.run(probe);
      return probe.observations();
    }
  }

  static void assertSameObservations(List<String> expected, List<String> actual) {
    assertFalse(expected.isEmpty(), "the scenario observed nothing");
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < Math.min(expected.size(), actual.size()); i++) {
      if (!expected.get(i).equals(actual.get(i))) {
        differences.add("\n JDK: " + expected.get(i) + "\nours: " + actual.get(i));
      }
    }
    assertTrue(differences.isEmpty(), () -> String.join("", differences));
    assertEquals(expected.size(), actual.size(), "number of observations");
  }
}
