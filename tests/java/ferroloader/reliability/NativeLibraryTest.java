package ferroloader.reliability;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The library's loading and binding, mostly in a host that bundles our jar. */
class NativeLibraryTest {
  @TempDir Path directory;
  private Path jar;

  @BeforeEach
  void writeJar() throws IOException {
    jar = marker("a").writeTo(directory.resolve("a.jar"));
  }

  /** Loads {@code p.A} through the copy of the product that {@code host} has. */
  private static String useProductIn(ClassLoader host, String jar) throws Exception {
    Class<?> type = host.loadClass("ferroloader.NativeClassLoader");
    Constructor<?> constructor = type.getConstructor(URL[].class, ClassLoader.class);
    try (var loader = (URLClassLoader) constructor.newInstance(urls(Path.of(jar)), null)) {
      return tagOf(loader.loadClass("p.A"));
    }
  }

  @Test
  void nextLoaderTriesAgainAfterAnErrorDuringTheFirstLoad() throws IOException {
    Jvm.current().runMain(FailingOnce.class, Jvm.productJar(), jar).assertSuccess();
  }

  static final class FailingOnce {
    public static void main(String[] arguments) throws Exception {
      AtomicBoolean hasFailed = new AtomicBoolean();
      ClassLoader host =
          new URLClassLoader(urls(Path.of(arguments[0])), null) {
            @Override
            protected String findLibrary(String name) {
              if (!hasFailed.getAndSet(true)) {
                throw new StackOverflowError("the first time");
              }
              return null;
            }
          };
      Throwable first = assertThrows(Throwable.class, () -> useProductIn(host, arguments[1]));
      assertMentions(first, "the first time");
      assertEquals("a", useProductIn(host, arguments[1]));
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc")
  void redeploymentsDoNotPileUpMappedLibraries() throws IOException {
    Jvm.current().runMain(Redeploying.class, Jvm.productJar(), jar).assertSuccess();
  }

  static final class Redeploying {
    public static void main(String[] arguments) throws Exception {
      for (int i = 0; i < 12; i++) {
        Reference<ClassLoader> host = deployAndDrop(arguments);
        ThisProcess.collectUntil("the host is collected", () -> host.get() == null);
      }
      try (var host = LoaderKind.JDK.on(Path.of(arguments[0]))) {
        assertEquals("a", useProductIn(host, arguments[1]));
        List<String> mapped =
            Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains(" r-xp ") && line.contains("libferroloader"))
                .toList();
        // The JDK lets go of a library on its cleaner's thread, which may lag one round behind.
        assertTrue(!mapped.isEmpty() && mapped.size() <= 3, String.join("\n", mapped));
      }
    }

    private static Reference<ClassLoader> deployAndDrop(String[] arguments) throws Exception {
      try (var host = LoaderKind.JDK.on(Path.of(arguments[0]))) {
        assertEquals("a", useProductIn(host, arguments[1]));
        return new WeakReference<>(host);
      }
    }
  }

  @Test
  @DisabledOnOs(value = OS.MAC, disabledReason = "cannot list its open files")
  void hostThatKeepsAnOpenLoaderInAStaticFieldIsCollectedWithItsFiles() throws IOException {
    Path host =
        Javac.compile("public class Host { public static Object kept; }")
            .writeTo(directory.resolve("host.jar"));
    Path plugin =
        marker("a").writeTo(Files.createDirectory(directory.resolve("plugins")).resolve("a.jar"));
    for (Class<?> kind : List.of(URLClassLoader.class, NativeClassLoader.class)) {
      Jvm.current()
          .runMain(LeavingOpen.class, kind.getName(), Jvm.productJar(), host, plugin)
          .assertSuccess();
    }
  }

  static final class LeavingOpen {
    public static void main(String[] arguments) throws Exception {
      Path plugins = Path.of(arguments[3]).getParent();
      for (int i = 0; i < 3; i++) {
        Reference<ClassLoader> host = deployAndDrop(arguments);
        ThisProcess.collectUntil("the host is collected", () -> host.get() == null);
        ThisProcess.collectUntil(
            "the jar is closed", () -> ThisProcess.openFilesUnder(plugins).isEmpty());
      }
    }

    private static Reference<ClassLoader> deployAndDrop(String[] arguments) throws Exception {
      Path plugin = Path.of(arguments[3]);
      try (var host =
          new URLClassLoader(urls(Path.of(arguments[1]), Path.of(arguments[2])), null)) {
        Constructor<?> constructor =
            host.loadClass(arguments[0]).getConstructor(URL[].class, ClassLoader.class);
        var loader = (ClassLoader) constructor.newInstance(urls(plugin), host);
        host.loadClass("Host").getField("kept").set(null, loader);
        assertEquals("a", tagOf(loader.loadClass("p.A")));
        assertEquals(1, ThisProcess.openFilesUnder(plugin.getParent()).size());
        return new WeakReference<>(host);
      }
    }
  }
}
