package ferroloader.rules;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.ClassPath;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.Signer;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathTest {
  @TempDir Path directory;

  @Test
  void readsTheFirstCopyInDirectoriesAndJars() throws Exception {
    Path classes = marker("directory").writeDirectory(directory.resolve("classes"));
    Path jar = marker("jar").addClass("p.A$B", "jar").writeTo(directory.resolve("a.jar"));
    try (var directoryFirst = ClassPath.open(classes, jar);
        var jarFirst = ClassPath.open(jar, classes)) {
      assertReads(directoryFirst, "p.A", "directory");
      assertReads(directoryFirst, "p.A$B", "jar");
      assertReads(jarFirst, "p.A", "jar");
    }
  }

  @Test
  void followsClassPathHeadersAndVersions() throws Exception {
    marker("base")
        .manifest("Multi-Release: true")
        .addVersion(17, marker("17"))
        .addVersion(999, marker("999"))
        .writeTo(directory.resolve("lib/x.jar"));
    Path main = new Jar().manifest("Class-Path: lib/x.jar").writeTo(directory.resolve("a.jar"));
    try (var classPath = ClassPath.open(main)) {
      assertReads(classPath, "p.A", "17");
    }
  }

  @Test
  void eachReadReturnsANewArray() throws Exception {
    try (var classPath = ClassPath.open(marker("a").writeTo(directory.resolve("a.jar")))) {
      Arrays.fill(classPath.readClass("p.A"), (byte) 0);
      assertReads(classPath, "p.A", "a");
    }
  }

  @Test
  void servesALoaderOfOnesOwn() throws Exception {
    Jar content = marker("a").addClass("p.B", "b", "p.A");
    try (var classPath = ClassPath.open(content.writeTo(directory.resolve("a.jar")))) {
      ClassLoader loader =
          new ClassLoader() {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
              byte[] bytes = classPath.readClass(name);
              return defineClass(name, bytes, 0, bytes.length);
            }
          };
      assertEquals("b", tagOf(loader.loadClass("p.B")));
      assertSame(loader, loader.loadClass("p.B").getSuperclass().getClassLoader());
    }
  }

  @Test
  void findsNothingAfterClose() throws Exception {
    ClassPath classPath = ClassPath.open(marker("a").writeTo(directory.resolve("a.jar")));
    assertReads(classPath, "p.A", "a");
    classPath.close();
    classPath.close();
    assertThrows(ClassNotFoundException.class, () -> classPath.readClass("p.A"));
  }

  @Test
  void refusesAChangedEntryOfASignedJar() throws Exception {
    Jar jar = Signer.FIRST.sign(marker("signed").addClass("p.B", "signed")).addClass("p.B", "new");
    try (var classPath = ClassPath.open(jar.writeTo(directory.resolve("a.jar")))) {
      assertReads(classPath, "p.A", "signed");
      assertThrows(SecurityException.class, () -> classPath.readClass("p.B"));
    }
  }

  private static void assertReads(ClassPath classPath, String name, String tag)
      throws ClassNotFoundException {
    assertArrayEquals(ClassFiles.of(name, tag), classPath.readClass(name));
  }
}
