package ferroloader.shipping;

import static ferroloader.shipping.Example.assertFailsSaying;
import static ferroloader.shipping.Example.assertRan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** From JDK 24 on, loading a native library needs the user's consent. */
class NativeAccessTest {
  private static final String DENY = "--illegal-native-access=deny";

  @BeforeAll
  static void needsAJdkThatRestrictsJni() throws IOException {
    assumeTrue(Jvm.second().run(DENY, "-version").exitCode() == 0, "needs JDK 24 or later");
  }

  @Test
  void grantedOnTheClassPathItLoadsSilently() throws IOException {
    Jvm jvm = Jvm.second().options(DENY, "--enable-native-access=ALL-UNNAMED");

    assertRanSilently(Example.run(jvm, Jvm.productJar()));
  }

  @Test
  void grantedToTheModuleItLoadsSilently() throws IOException {
    Jvm jvm = Jvm.second().options(DENY, "--enable-native-access=ferroloader");

    assertRanSilently(Example.runWithModule(jvm));
  }

  @Test
  void notGrantedItLoadsWithTheJdksWarning() throws IOException {
    Outcome outcome =
        Example.run(Jvm.second().options("--illegal-native-access=warn"), Jvm.productJar());

    assertRan(outcome);
    assertTrue(outcome.stderr().contains("--enable-native-access=ALL-UNNAMED"), outcome.stderr());
  }

  @Test
  void deniedOnTheClassPathItNamesTheFlag() throws IOException {
    assertFailsSaying(
        Example.run(Jvm.second().options(DENY), Jvm.productJar()),
        "IllegalCallerException",
        "Start the JVM with --enable-native-access=ALL-UNNAMED");
  }

  @Test
  void deniedToTheModuleItNamesTheModule() throws IOException {
    assertFailsSaying(
        Example.runWithModule(Jvm.second().options(DENY)),
        "Start the JVM with --enable-native-access=ferroloader");
  }

  private static void assertRanSilently(Outcome outcome) {
    assertRan(outcome);
    assertEquals("", outcome.stderr());
  }
}
