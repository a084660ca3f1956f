package ferroloader.applications;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Resources;
import io.github.classgraph.ClassGraph;
import io.github.classgraph.ScanResult;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassGraphTest {
  private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

  private static List<String> classesThrough(URLClassLoader loader) throws IOException {
    ClassGraph scanner =
        new ClassGraph()
            .overrideClassLoaders(loader)
            .ignoreParentClassLoaders()
            .acceptPackages("drivers", "org.springframework.web", "com.fasterxml")
            .enableClassInfo();
    try (loader;
        ScanResult scan = scanner.scan()) {
      return scan.getAllClasses().getNames();
    }
  }

  private static URL[] flatClassPath() throws IOException {
    return Resources.urls(RealApplications.classPath("boot").toArray(Path[]::new));
  }

  private static void assertFindsTheSameClasses(NativeClassLoader loader) throws IOException {
    List<String> expected = classesThrough(new URLClassLoader(flatClassPath(), PLATFORM));

    assertTrue(expected.size() > 1000, expected::toString);
    assertEquals(expected, classesThrough(loader));
  }

  @Test
  void findsTheSameClassesAsThroughUrlClassLoader() throws IOException {
    assertFindsTheSameClasses(new NativeClassLoader(flatClassPath(), PLATFORM));
  }

  @Test
  void findsThemInsideAFatJar() throws IOException {
    Path fatJar = RealApplications.file("boot-app.jar");

    assertFindsTheSameClasses(
        NativeClassLoader.builder().addApplication(fatJar).parent(PLATFORM).build());
  }
}
