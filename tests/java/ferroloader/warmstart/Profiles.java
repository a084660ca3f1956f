package ferroloader.warmstart;

import static org.junit.jupiter.api.Assertions.assertFalse;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Fixtures for the tests of profiles. */
abstract class Profiles {
  static final String HEADER = "ferroloader-profile 1";

  @TempDir Path folder;
  Path profile;

  @BeforeEach
  void chooseProfile() {
    profile = folder.resolve("app.profile");
  }

  static Stream<Thread> preloaders() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("ferroloader-preload"));
  }

  @AfterEach
  void awaitPreloading() throws InterruptedException {
    for (Thread thread : preloaders().toList()) {
      thread.join(60_000);
      assertFalse(thread.isAlive(), "preloading does not end");
    }
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  /** A jar of classes that are tagged with its name. */
  Path jarOf(String name, String... classNames) throws IOException {
    Jar jar = new Jar();
    Stream.of(classNames).forEach(className -> jar.addClass(className, name));
    return jar.writeTo(folder.resolve(name));
  }

  void writeProfile(String... classNames) throws IOException {
    Files.write(profile, Stream.concat(Stream.of(HEADER), Stream.of(classNames)).toList());
  }

  NativeClassLoader open(Path... classPath) throws IOException {
    return NativeClassLoader.builder().add(classPath).profile(profile).build();
  }

  NativeClassLoader openPreloaded(Path... classPath) throws IOException, InterruptedException {
    NativeClassLoader loader = open(classPath);
    awaitPreloading();
    return loader;
  }
}
