package ferroloader.warmstart;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  /** Gives reading ahead the chance to do harm. No outcome may depend on how far it gets. */
  static void letItReadAhead() throws InterruptedException {
    Thread.sleep(100);
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  static String[] names(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + (100 + i)).toArray(String[]::new);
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

  LoaderBuilder builder(Path... classPath) {
    return NativeClassLoader.builder().add(classPath).profile(profile);
  }

  NativeClassLoader open(Path... classPath) throws IOException {
    return builder(classPath).build();
  }

  /** A loader that has defined one class from a jar in front, which starts the reading ahead. */
  NativeClassLoader openAndWait(Path... classPath) throws Exception {
    NativeClassLoader loader = builder(jarOf("first.jar", "First")).add(classPath).build();
    loader.loadClass("First");
    letItReadAhead();
    return loader;
  }

  /** Lets anyone add a jar. */
  static final class Subclass extends NativeClassLoader {
    Subclass(LoaderBuilder builder) throws IOException {
      super(builder);
    }

    void add(Path jar) throws IOException {
      addURL(jar.toUri().toURL());
    }
  }
}
