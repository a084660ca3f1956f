package ferroloader.shipping;

import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The example in examples/hello. It has no fallback, so its output proves a loaded library. */
final class Example {
  static final String MAIN = "MClasLoader";
  static final Path LOADER = Path.of(System.getProperty("hello.loader"));
  static final String CLASSES_OPTION = "-Dhello.classes=" + System.getProperty("hello.classes");

  private Example() {}

  static Outcome run(Jvm jvm, Path productJar) throws IOException {
    return jvm.options(CLASSES_OPTION).classPath(productJar, LOADER).run(MAIN);
  }

  static Outcome runWithModule(Jvm jvm) throws IOException {
    return jvm.options(CLASSES_OPTION, "--add-modules=ferroloader")
        .options("--module-path=" + Jvm.productJar())
        .classPath(LOADER)
        .run(MAIN);
  }

  static void assertRan(Outcome outcome) {
    assertLinesMatch(
        List.of(
            "hello world",
            "MClasLoader@\\p{XDigit}+",
            "jdk\\.internal\\.loader\\.ClassLoaders\\$AppClassLoader@\\p{XDigit}+"),
        outcome.assertSuccess().lines());
  }

  static void assertFailsSaying(Outcome outcome, String... phrases) {
    assertNotEquals(0, outcome.exitCode(), outcome.stdout());
    for (String phrase : phrases) {
      assertTrue(outcome.stderr().contains(phrase), phrase + " is not in: " + outcome.stderr());
    }
  }
}
