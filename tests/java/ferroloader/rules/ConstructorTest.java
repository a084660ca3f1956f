package ferroloader.rules;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.text;
import static ferroloader.support.Resources.texts;
import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.net.URLStreamHandlerFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConstructorTest {
  private static final ClassLoader SYSTEM = ClassLoader.getSystemClassLoader();
  private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

  @TempDir Path directory;
  private URL[] classPath;

  @BeforeEach
  void writeClassPath() throws IOException {
    classPath = urls(marker("own").writeTo(directory.resolve("a.jar")));
  }

  @Test
  void withoutAParentTheSystemLoaderIsTheParent() throws Exception {
    assertLoader(new NativeClassLoader(classPath), null, SYSTEM);
    assertLoader(NativeClassLoader.newInstance(classPath), null, SYSTEM);
  }

  @Test
  void parentMayBeAnyLoaderOrNull() throws Exception {
    for (ClassLoader parent : Arrays.asList(PLATFORM, null)) {
      assertLoader(new NativeClassLoader(classPath, parent), null, parent);
      assertLoader(NativeClassLoader.newInstance(classPath, parent), null, parent);
    }
  }

  @Test
  void loaderMayHaveANameButNotAnEmptyOne() throws Exception {
    assertLoader(new NativeClassLoader("plugin", classPath, PLATFORM), "plugin", PLATFORM);
    assertThrows(IllegalArgumentException.class, () -> new NativeClassLoader("", classPath, null));
  }

  @Test
  void factoryMayBeNullOrHaveNoHandler() throws Exception {
    for (var factory : Arrays.<URLStreamHandlerFactory>asList(null, protocol -> null)) {
      assertLoader(new NativeClassLoader(classPath, PLATFORM, factory), null, PLATFORM);
      assertLoader(new NativeClassLoader("x", classPath, PLATFORM, factory), "x", PLATFORM);
    }
  }

  @Test
  void factorysJarHandlerOpensResourcesButNotClasses() throws Exception {
    Path substitute = Files.writeString(directory.resolve("substitute.txt"), "from the handler");
    URLStreamHandler handler =
        new URLStreamHandler() {
          @Override
          protected URLConnection openConnection(URL url) throws IOException {
            return substitute.toUri().toURL().openConnection();
          }
        };
    URLStreamHandlerFactory factory = protocol -> protocol.equals("jar") ? handler : null;
    try (var jdk = new URLClassLoader(classPath, null, factory);
        var unnamed = new NativeClassLoader(classPath, null, factory);
        var named = new NativeClassLoader("x", classPath, null, factory)) {
      for (ClassLoader loader : List.of(jdk, unnamed, named)) {
        assertEquals("jar:" + classPath[0] + "!/r.txt", loader.getResource("r.txt").toString());
        assertEquals(List.of("from the handler"), texts(loader, "r.txt"));
        assertEquals("from the handler", text(loader.getResourceAsStream("r.txt")));
        assertEquals("own", tagOf(loader.loadClass("p.A")));
      }
    }
  }

  private void assertLoader(NativeClassLoader loader, String name, ClassLoader parent)
      throws Exception {
    try (loader) {
      assertEquals(name, loader.getName());
      assertSame(parent, loader.getParent());
      assertArrayEquals(classPath, loader.getURLs());
      assertEquals("own", tagOf(loader.loadClass("p.A")));
      assertEquals(ClassFiles.of("p.A", "own").length, loader.stats().bytesRead());
      assertEquals("own", text(loader.getResourceAsStream("r.txt")));
    }
  }
}
