package ferroloader.shipping;

import static ferroloader.shipping.Example.assertFailsSaying;
import static ferroloader.shipping.Example.assertRan;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.Permission;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the jar's library is unpacked. Every test also checks that no file stays there. */
class UnpackingTest {
  @TempDir Path temp;
  @TempDir Path home;

  @AfterEach
  void nothingIsLeftBehind() {
    // Windows keeps the file of a loaded library until a later JVM removes it.
    if (!OS.WINDOWS.isCurrentOs()) {
      assertEquals(List.of(), List.of(temp.toFile().list()));
      assertEquals(List.of(), List.of(home.toFile().list()));
    }
  }

  @Test
  void manyJvmsStartAtOnceOnOneTemporaryFolder() throws Exception {
    int jvms = 12;
    Callable<Outcome> start = () -> Example.run(jvm(), Jvm.productJar());
    ExecutorService threads = Executors.newFixedThreadPool(jvms);
    try {
      for (Future<Outcome> outcome : threads.invokeAll(Collections.nCopies(jvms, start))) {
        assertRan(outcome.get());
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aChosenFolderThatIsMissingIsNamedAndNotReplaced() throws IOException {
    Path missing = temp.resolve("missing");

    Outcome outcome =
        Example.run(jvm().options("-Dferroloader.tmpdir=" + missing), Jvm.productJar());

    assertFailsSaying(outcome, "unpacked in " + missing, "NoSuchFile", "Set -Dferroloader.tmpdir");
  }

  @Test
  void aDamagedLibraryIsReported(@TempDir Path folder) throws IOException {
    Path jar = Product.jar().add(Product.libraryEntry(), "junk").writeTo(folder.resolve("a.jar"));

    assertFailsSaying(Example.run(jvm(), jar), "unpacked in " + temp, "unpacked in " + home);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ro", "noexec"})
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs mount namespaces")
  void theHomeFolderStandsInForAnUnusableTemporaryOne(String mountOption) throws IOException {
    assertRan(runWithTempMounted(mountOption, jvm()));
  }

  @ParameterizedTest
  @CsvSource({"ro, Read-only file system", "noexec, failed to map segment"})
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs mount namespaces")
  void withNoUsableFolderTheErrorSaysWhyAndWhatToSet(String mountOption, String cause)
      throws IOException {
    Outcome outcome = runWithTempMounted(mountOption, jvm().options("-Duser.home=" + temp));

    assertFailsSaying(outcome, cause, "Set -Dferroloader.tmpdir");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "reads POSIX permissions")
  @EnabledForJreRange(maxVersion = 23, disabledReason = "observes through a SecurityManager")
  void onlyItsOwnerCanReachTheFileAndItIsGoneOnceLoaded() throws IOException {
    Outcome outcome =
        jvm().options("-Djava.security.manager=allow").runMain(LoadObserver.class).assertSuccess();

    assertLinesMatch(List.of("..x..-..-", "exists: false"), outcome.lines());
  }

  /** Prints the permissions of the library's folder at the moment of loading. */
  @SuppressWarnings("removal")
  static final class LoadObserver extends SecurityManager {
    private Path folder;

    public static void main(String[] args) {
      LoadObserver observer = new LoadObserver();
      System.setSecurityManager(observer);
      ferroloader.bridge.NativeLibrary.load();
      System.out.println("exists: " + Files.exists(observer.folder));
    }

    @Override
    public void checkPermission(Permission permission) {}

    @Override
    public void checkLink(String library) {
      if (library.endsWith(System.mapLibraryName("ferroloader"))) {
        folder = Path.of(library).getParent();
        try {
          System.out.println(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }

  private Jvm jvm() {
    return Jvm.current().options("-Djava.io.tmpdir=" + temp, "-Duser.home=" + home);
  }

  /** The mount exists only in a namespace of the forked JVM's own. */
  private Outcome runWithTempMounted(String mountOption, Jvm jvm) throws IOException {
    String script = "mount -t tmpfs -o " + mountOption + " tmpfs \"$0\" && exec \"$@\"";
    List<String> mounted =
        List.of("unshare", "--map-root-user", "--mount", "sh", "-c", script, temp.toString());
    assumeTrue(run(mounted, List.of("true")).exitCode() == 0, "mount namespaces are not allowed");

    jvm.options(Example.CLASSES_OPTION).classPath(Jvm.productJar(), Example.LOADER);
    return run(mounted, jvm.command(Example.MAIN).command());
  }

  private static Outcome run(List<String> wrapper, List<String> command) throws IOException {
    ProcessBuilder process =
        new ProcessBuilder(Stream.concat(wrapper.stream(), command.stream()).toList());
    process.environment().put("LC_ALL", "C");
    return Outcome.of(process);
  }
}
