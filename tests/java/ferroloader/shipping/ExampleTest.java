package ferroloader.shipping;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest {
  @Test
  void printsTheGreetingTheContextLoaderAndItsParent() throws IOException {
    Jvm jvm = Jvm.current().options("--enable-native-access=ALL-UNNAMED", "-Xcheck:jni");

    Outcome outcome = Example.run(jvm, Jvm.productJar());

    Example.assertRan(outcome);
    assertEquals("", outcome.stderr());
  }

  @Test
  void findsTestClassOnlyInTheLoadersFolder(@TempDir Path empty) throws IOException {
    Jvm jvm = Jvm.current().options("-Dhello.classes=" + empty);

    Outcome outcome = jvm.classPath(Jvm.productJar(), Example.LOADER).run(Example.MAIN);

    Example.assertFailsSaying(outcome, "ClassNotFoundException: TestClass");
  }
}
