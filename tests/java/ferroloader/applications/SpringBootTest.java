package ferroloader.applications;

import static ferroloader.applications.RealApplications.assertSameLines;
import static ferroloader.applications.RealApplications.withoutLoader;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.launching.Way;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole applications answer through the product as they do under {@code java -jar}. */
class SpringBootTest {
  private static final String SERVICE = RealApplications.file("service.jar").toString();

  /** Outlives a run: Liquibase must know in each later one that its changes are there. */
  private static final String DATABASE = "--spring.liquibase.url=jdbc:h2:./existing";

  @TempDir static Path folder;
  private static Outcome serviceUnderBoot;

  @BeforeAll
  static void runTheServiceUnderBootsLauncher() throws IOException {
    serviceUnderBoot = jvm().run("-jar", SERVICE, "--report", DATABASE).assertSuccess();
    List<String> expected =
        List.of(
            "/books: <p>From the service</p><p>From a library</p>",
            "liquibase: [db/library/shelf.sql, db/service/loan.sql]",
            "reflections: [drivers.service.Book, library.InLibrary]");
    assertTrue(serviceUnderBoot.lines().containsAll(expected), serviceUnderBoot::stdout);
  }

  private static Jvm jvm() {
    return Jvm.current()
        .directory(folder)
        .options("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder);
  }

  private static void assertSameOn(String loader, Outcome expected, Outcome ours) {
    assertSameLines(withoutLoader(expected.assertSuccess()), withoutLoader(ours.assertSuccess()));
    assertEquals(expected.stderr(), ours.stderr());
    assertTrue(ours.lines().contains("loader: " + loader), ours::stdout);
  }

  @Test
  void fullServiceUnderTheLauncher() throws IOException {
    Outcome ours = Way.LAUNCHER.run(jvm(), "-jar", SERVICE, "--report", DATABASE);

    assertSameOn(RealApplications.BOOT_LOADER, serviceUnderBoot, ours);
  }

  @Test
  void fullServiceThroughAddApplication() throws IOException {
    Outcome ours =
        jvm()
            .options("--enable-native-access=ALL-UNNAMED")
            .runMain(Host.class, SERVICE, "drivers.service.Service", "--report", DATABASE);

    assertSameOn(NativeClassLoader.class.getName(), serviceUnderBoot, ours);
  }

  @Test
  void warServesALibrarysJsp() throws IOException {
    String war = RealApplications.file("pages.war").toString();
    Outcome expected = jvm().run("-jar", war);

    assertSameOn(RealApplications.BOOT_LOADER, expected, Way.LAUNCHER.run(jvm(), "-jar", war));
    assertTrue(expected.stdout().contains("library.InLibrary 42"), expected::stdout);
  }

  /** Takes a fat jar, its start class, and the arguments for that. */
  static final class Host {
    public static void main(String[] args) throws Exception {
      // Left open for the application's shutdown hooks.
      NativeClassLoader loader =
          NativeClassLoader.builder().addApplication(Path.of(args[0])).isolated().build();
      Object arguments = Arrays.copyOfRange(args, 2, args.length);
      loader.callInContext(
          () ->
              loader.loadClass(args[1]).getMethod("main", String[].class).invoke(null, arguments));
    }
  }
}
