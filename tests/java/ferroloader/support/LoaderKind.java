package ferroloader.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.NativeClassLoader;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The two loaders, for a test that runs one program on each. */
public enum LoaderKind {
  JDK,
  OURS;

  /** A loader of this kind under the bootstrap loader. */
  public URLClassLoader on(Path... classPath) throws IOException {
    return under(null, classPath);
  }

  /** A loader of this kind. */
  public URLClassLoader under(ClassLoader parent, Path... classPath) throws IOException {
    URL[] urls = Resources.urls(classPath);
    return this == JDK ? new URLClassLoader(urls, parent) : new NativeClassLoader(urls, parent);
  }

  /**
   * Runs a program once for each kind, whose name is its first argument, and requires the same
   * output. Returns its lines.
   */
  public static List<String> sameOutput(Jvm jvm, Class<?> program, Object... arguments)
      throws IOException {
    List<String> expected = JDK.run(jvm, program, arguments);
    assertEquals(expected, OURS.run(jvm, program, arguments));
    return expected;
  }

  /** Runs a program with this kind's name as its first argument, and returns its lines. */
  public List<String> run(Jvm jvm, Class<?> program, Object... arguments) throws IOException {
    Object[] all = Stream.concat(Stream.of(this), Stream.of(arguments)).toArray();
    return jvm.runMain(program, all).assertSuccess().lines();
  }
}
