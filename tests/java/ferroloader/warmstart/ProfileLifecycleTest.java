package ferroloader.warmstart;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class ProfileLifecycleTest extends Profiles {
  /** A parent that holds up the preloading thread at its first class. */
  static final class Gate extends ClassLoader {
    final List<String> asked = new CopyOnWriteArrayList<>();
    final Semaphore reached = new Semaphore(0);
    final Semaphore opened = new Semaphore(0);

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      asked.add(name);
      if (asked.size() == 1) {
        reached.release();
        opened.acquireUninterruptibly();
      }
      throw new ClassNotFoundException(name);
    }

    NativeClassLoader startPreloading(Path jar, Path profile) throws Exception {
      NativeClassLoader loader =
          NativeClassLoader.builder().add(jar).parent(this).profile(profile).build();
      reached.acquire();
      return loader;
    }
  }

  private static String[] names(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + (100 + i)).toArray(String[]::new);
  }

  private Path profiledJar() throws IOException {
    writeProfile(names("p.C", 50));
    return jarOf("a.jar", names("p.C", 50));
  }

  @Test
  void threadStopsAtClose() throws Exception {
    Gate gate = new Gate();

    gate.startPreloading(profiledJar(), profile).close();
    gate.opened.release();
    awaitPreloading();

    assertEquals(List.of("p.C100"), gate.asked);
  }

  @Test
  void runThatEndsEarlyDoesNotEmptyTheProfile() throws Exception {
    Gate gate = new Gate();

    gate.startPreloading(profiledJar(), profile).close();
    gate.opened.release();

    assertEquals(51, Files.readAllLines(profile).size());
  }

  @Test
  void droppedLoaderIsCollectedWithoutBeingClosed() throws Exception {
    Reference<ClassLoader> loader = new WeakReference<>(open(profiledJar()));

    for (int attempt = 0; attempt < 500 && loader.get() != null; attempt++) {
      System.gc();
      Thread.sleep(10);
    }

    assertNull(loader.get());
  }

  @Test
  void jvmExitsWhileTheThreadIsBusy() throws IOException {
    Outcome outcome = Jvm.current().runMain(NeverDone.class, profiledJar(), profile);

    assertEquals(List.of("main returns"), outcome.assertSuccess().lines());
  }

  static final class NeverDone {
    public static void main(String[] args) throws Exception {
      new Gate().startPreloading(Path.of(args[0]), Path.of(args[1]));
      System.out.println("main returns");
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
