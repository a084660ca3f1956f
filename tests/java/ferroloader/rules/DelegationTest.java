package ferroloader.rules;

import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DelegationTest {
  @TempDir Path directory;
  private URL[] classPath;
  private final List<String> calls = new ArrayList<>();

  @BeforeEach
  void writeClassPath() throws IOException {
    Jar content =
        marker("own")
            .addClass("java.lang.String", "impostor")
            .addClass("java.sql.Date", "impostor")
            .addClass(DelegationTest.class.getName(), "impostor");
    classPath = urls(content.writeTo(directory.resolve("a.jar")));
  }

  @Test
  void defaultChainIsApplicationThenPlatformThenBootstrap() throws Exception {
    try (var loader = new NativeClassLoader(classPath)) {
      ClassLoader application = loader.getParent();
      assertSame(ClassLoader.getSystemClassLoader(), application);
      assertSame(ClassLoader.getPlatformClassLoader(), application.getParent());
      assertNull(application.getParent().getParent());

      assertSame(loader, loader.loadClass("p.A").getClassLoader());
      assertSame(application, loader.loadClass(DelegationTest.class.getName()).getClassLoader());
      assertSame(application.getParent(), loader.loadClass("java.sql.Date").getClassLoader());
      assertNull(loader.loadClass("java.util.List").getClassLoader());
    }
  }

  @Test
  void parentIsAskedBeforeFindClassAndNeitherForALoadedClass() throws Exception {
    try (var loader = new RecordingLoader()) {
      Class<?> first = loader.loadClass("p.A");
      assertEquals(List.of("parent p.A", "findClass p.A"), calls);
      calls.clear();
      assertSame(first, loader.loadClass("p.A"));
      assertEquals(List.of(), calls);
    }
  }

  @Test
  void findClassIsNotCalledForAClassThatTheParentHas() throws Exception {
    try (var loader = new RecordingLoader()) {
      assertSame(DelegationTest.class, loader.loadClass(DelegationTest.class.getName()));
      assertEquals(List.of("parent " + DelegationTest.class.getName()), calls);
    }
  }

  @Test
  void oneFileInTwoLoadersGivesTwoClasses() throws Exception {
    try (var one = new NativeClassLoader(classPath);
        var other = new NativeClassLoader(classPath)) {
      Object instance = one.loadClass("p.A").getConstructor().newInstance();
      Class<?> namesake = other.loadClass("p.A");
      assertEquals(namesake.getName(), instance.getClass().getName());
      assertThrows(ClassCastException.class, () -> namesake.cast(instance));
    }
  }

  @Test
  void stringOnTheClassPathCannotReplaceTheRealOne() throws Exception {
    try (var loader = new RecordingLoader()) {
      assertSame(String.class, loader.loadClass("java.lang.String"));
      assertThrows(SecurityException.class, () -> loader.findClass("java.lang.String"));
    }
  }

  @Test
  void resolvingReturnsTheSameClassAndDoesNotInitialiseIt() throws Exception {
    String source = "public class Failing { static int n = Integer.parseInt(\"x\"); }";
    classPath = urls(Javac.compile(source).writeTo(directory.resolve("failing.jar")));
    try (var loader = new RecordingLoader()) {
      assertSame(loader.loadAndResolve("Failing"), loader.loadClass("Failing"));
      assertThrows(ExceptionInInitializerError.class, () -> Class.forName("Failing", true, loader));
    }
  }

  @Test
  void childThreadInheritsTheContextLoader() throws Exception {
    FutureTask<Class<?>> load =
        new FutureTask<>(
            () -> Class.forName("p.A", true, Thread.currentThread().getContextClassLoader()));
    try (var loader = new NativeClassLoader(classPath)) {
      Thread outer = new Thread(() -> new Thread(load).start());
      outer.setContextClassLoader(loader);
      outer.start();
      assertSame(loader, load.get().getClassLoader());
    }
  }

  private void record(String step, String name) {
    // The JVM asks for supertypes on its own.
    if (!name.startsWith("java.")) {
      calls.add(step + " " + name);
    }
  }

  private final class RecordingParent extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      record("parent", name);
      return super.loadClass(name, resolve);
    }
  }

  private final class RecordingLoader extends NativeClassLoader {
    RecordingLoader() {
      super(classPath, new RecordingParent());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      record("findClass", name);
      return super.findClass(name);
    }

    Class<?> loadAndResolve(String name) throws ClassNotFoundException {
      return loadClass(name, true);
    }
  }
}
