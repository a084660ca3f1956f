package ferroloader.warmstart;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class ProfileLifecycleTest extends Profiles {
  private Path profiledJar() throws IOException {
    writeProfile(names("p.C", 50));
    return jarOf("a.jar", names("p.C", 50));
  }

  @Test
  void runThatEndsEarlyDoesNotEmptyTheProfile() throws Exception {
    try (NativeClassLoader loader = open(profiledJar())) {
      loader.loadClass("p.C120");
    }

    assertEquals(51, Files.readAllLines(profile).size());
  }

  @Test
  void droppedLoaderIsCollectedAndSaves() throws Exception {
    Reference<Class<?>> loaded = new WeakReference<>(open(jarOf("a.jar", "p.A")).loadClass("p.A"));

    ThisProcess.collectUntil("it is saved", () -> loaded.get() == null && Files.exists(profile));

    assertEquals(List.of(HEADER, "p.A"), Files.readAllLines(profile));
  }

  @Test
  void loaderThatIsStillOpenSavesWhenMainReturns() throws IOException {
    writeProfile("p.B");

    Jvm.current()
        .runMain(NeverClosing.class, jarOf("a.jar", "p.A", "p.B"), profile)
        .assertSuccess();

    assertEquals(List.of(HEADER, "p.B", "p.A"), Files.readAllLines(profile));
  }

  @Test
  void saveThatFailsAtExitSaysSoOnStandardError() throws IOException {
    Path jar = jarOf("a.jar", "p.A");

    Outcome outcome = Jvm.current().runMain(NeverClosing.class, jar, jar.resolve("below-a-file"));

    assertTrue(outcome.assertSuccess().stderr().contains("below-a-file"), outcome.stderr());
  }

  static final class NeverClosing {
    private static ClassLoader loader;

    public static void main(String[] args) throws Exception {
      loader = NativeClassLoader.builder().add(Path.of(args[0])).profile(Path.of(args[1])).build();
      loader.loadClass("p.A");
    }
  }

  @Test
  void launcherAndSystemLoaderSaveAtExit() throws IOException {
    Path jar =
        Javac.compile(
                "public class Main { public static void main(String[] a) { System.exit(3); } }")
            .writeTo(folder.resolve("a.jar"));
    List<Jvm> ways =
        List.of(
            Jvm.current()
                .options("-Dferroloader.profile=" + profile, "-jar", Jvm.productJar() + ""),
            Jvm.current()
                .options(
                    "-Dferroloader.profile=" + profile,
                    "-Djava.system.class.loader=ferroloader.SystemLoader"));

    for (Jvm jvm : ways) {
      assertEquals(3, jvm.classPath(jar, Jvm.productJar()).run("Main").exitCode());
      assertEquals(List.of(HEADER, "Main"), Files.readAllLines(profile));
      Files.delete(profile);
    }
  }

  @Test
  void readerNeverSeesHalfAProfileWhileJvmsSave() throws Exception {
    List<Process> savers = new ArrayList<>();
    List<Set<String>> whole = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      String[] classes = names(name + "." + "Long".repeat(20), 300);
      writeProfile(classes);
      whole.add(Set.copyOf(Files.readAllLines(profile)));
      jarOf(name + ".jar", classes);
    }
    for (String name : List.of("a", "b", "c")) {
      Path jar = folder.resolve(name + ".jar");
      ProcessBuilder command =
          Jvm.current()
              .options("--enable-native-access=ALL-UNNAMED", "-cp", Jvm.join(Jvm.testClassPath()))
              .command(Saver.class.getName(), jar.toString(), profile.toString());
      savers.add(command.inheritIO().start());
    }

    try {
      do {
        assertTrue(whole.contains(Set.copyOf(Files.readAllLines(profile))));
      } while (savers.stream().anyMatch(Process::isAlive));
    } finally {
      savers.forEach(Process::destroy);
    }

    assertEquals(List.of(0, 0, 0), savers.stream().map(Process::exitValue).toList());
    assertEquals(4, filesIn(folder).size());
  }

  /** Loads all of a jar and saves, over and over. */
  static final class Saver {
    public static void main(String[] args) throws Exception {
      for (int round = 0; round < 20; round++) {
        try (NativeClassLoader loader =
            NativeClassLoader.builder().add(Path.of(args[0])).profile(Path.of(args[1])).build()) {
          for (var location : loader.listResources("")) {
            loader.loadClass(location.name().replace(".class", "").replace('/', '.'));
          }
        }
      }
    }
  }
}
