package ferroloader.warmstart;

import static ferroloader.support.ClassFiles.tagOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ProfileTest extends Profiles {
  private void run(List<String> classNames, Path... classPath) throws Exception {
    try (NativeClassLoader loader = open(classPath)) {
      for (String name : classNames) {
        loader.loadClass(name);
      }
    }
  }

  /** How many classes a loader defines when its program asks for none. */
  private long preloadedFrom(Path... classPath) throws Exception {
    try (NativeClassLoader loader = openPreloaded(classPath)) {
      return loader.stats().classesFound();
    }
  }

  @Test
  void recordsWhatTheLoaderDefinedInOrder() throws Exception {
    run(List.of("p.C", "java.util.List", "p.A", "p.C"), jarOf("a.jar", "p.A", "p.B", "p.C"));

    assertEquals(List.of(HEADER, "p.C", "p.A"), Files.readAllLines(profile));
  }

  @Test
  void nextRunLoadsThemUnasked() throws Exception {
    Path jar = jarOf("a.jar", "p.A", "p.B", "p.C");
    run(List.of("p.A", "p.C"), jar);

    assertEquals(2, preloadedFrom(jar));
  }

  @Test
  void preloadingLinksButDoesNotInitialise() throws Exception {
    Path jar =
        Javac.compile(
                """
                package p;
                public class A {
                  static { System.setProperty("p.A", "initialised"); }
                  static Base loadedByTheVerifier() { return new Derived(); }
                }
                class Base {}
                class Derived extends Base {}
                class Later {}
                """)
            .writeTo(folder.resolve("a.jar"));
    writeProfile("p.A", "p.Later", "p.Base", "p.Derived");
    List<String> asked = new CopyOnWriteArrayList<>();
    ClassLoader spy =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            asked.add(name);
            return super.findClass(name);
          }
        };

    try (var loader = NativeClassLoader.builder().add(jar).parent(spy).profile(profile).build()) {
      awaitPreloading();
      assertEquals(List.of("p.A", "p.Base", "p.Derived", "p.Later"), asked);
      assertNull(System.getProperty("p.A"));
      Class.forName("p.A", true, loader);
      assertEquals("initialised", System.clearProperty("p.A"));
    }
  }

  @Test
  void preloadingAddsNothingToTheProfile() throws Exception {
    Path jar = jarOf("a.jar", "p.Base");
    Path other = new Jar().addClass("q.A", "", "p.Base").writeTo(folder.resolve("b.jar"));
    writeProfile("q.A");

    assertEquals(0, preloadedFrom(jar, other));
    assertEquals(List.of(HEADER, "q.A"), Files.readAllLines(profile));
  }

  @Test
  void classInADirectoryIsReadOnlyWhenAskedFor() throws Exception {
    Path classes = new Jar().addClass("p.A", "old").writeDirectory(folder.resolve("classes"));
    writeProfile("p.A");

    try (NativeClassLoader loader = openPreloaded(classes)) {
      new Jar().addClass("p.A", "rebuilt").writeDirectory(classes);
      assertEquals("rebuilt", tagOf(loader.loadClass("p.A")));
    }
  }

  @Test
  void packageSplitOverJarsTakesTheManifestOfTheClassAskedForFirst() throws Exception {
    Jar one = new Jar().manifest("Implementation-Version: 1").addClass("p.A", "");
    Jar two = new Jar().manifest("Implementation-Version: 2").addClass("p.B", "");
    writeProfile("p.A", "p.B");

    try (NativeClassLoader loader =
        openPreloaded(one.writeTo(folder.resolve("1.jar")), two.writeTo(folder.resolve("2.jar")))) {
      assertEquals("2", loader.loadClass("p.B").getPackage().getImplementationVersion());
    }
  }

  @Test
  void supertypeDoesNotDragInWhatIsLeftOut() throws Exception {
    Path classes = new Jar().addClass("d.Base", "old").writeDirectory(folder.resolve("classes"));
    Path jar = new Jar().addClass("p.A", "", "d.Base").writeTo(folder.resolve("a.jar"));
    writeProfile("p.A", "d.Base");

    try (NativeClassLoader loader = openPreloaded(jar, classes)) {
      new Jar().addClass("d.Base", "rebuilt").writeDirectory(classes);
      assertEquals("rebuilt", tagOf(loader.loadClass("p.A").getSuperclass()));
    }
  }

  @Test
  void staleNamesArePassedOverAndDroppedAtTheNextSave() throws Exception {
    writeProfile("gone.A", "p.A", "java.lang.Gone", "../x", "[I", "");
    Path jar = jarOf("a.jar", "p.A", "p.New");

    assertEquals(1, preloadedFrom(jar));
    run(List.of("p.New"), jar);
    assertEquals(List.of(HEADER, "p.A", "p.New"), Files.readAllLines(profile));
  }

  @Test
  void classThatCannotLoadFailsAsItWouldWithoutAProfile() throws Exception {
    Jar jar =
        new Jar()
            .addClass("p.Orphan", "", "p.Gone")
            .add("p/Garbage.class", "not a class file")
            .addClass("p.Damaged", "")
            .alter("p/Damaged.class", entry -> entry.crc++)
            .addClass("p.Good", "");
    writeProfile("p.Orphan", "p.Garbage", "p.Damaged", "p.Good");

    try (NativeClassLoader loader = openPreloaded(jar.writeTo(folder.resolve("a.jar")))) {
      assertEquals(1, loader.stats().classesFound());
      assertThrows(NoClassDefFoundError.class, () -> loader.loadClass("p.Orphan"));
      assertThrows(ClassFormatError.class, () -> loader.loadClass("p.Garbage"));
      assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Damaged"));
    }
  }

  @Test
  void preloadingStillAsksTheParentFirst() throws Exception {
    String name = Test.class.getName();
    writeProfile(name);

    try (NativeClassLoader loader = openPreloaded(jarOf("a.jar", name))) {
      assertEquals(Test.class, loader.loadClass(name));
    }
  }

  @Test
  void damagedLinesAreDropped() throws Exception {
    writeProfile();
    Files.write(profile, ClassFiles.noise(5000), StandardOpenOption.APPEND);

    run(List.of("p.A"), jarOf("a.jar", "p.A"));

    assertEquals(List.of(HEADER, "p.A"), Files.readAllLines(profile));
  }

  @Test
  void profileOfAnotherVersionIsNotFollowed() throws Exception {
    Files.write(profile, List.of("ferroloader-profile 2", "p.A"));

    assertEquals(0, preloadedFrom(jarOf("a.jar", "p.A")));
  }

  @Test
  void fileThatIsNoProfileIsLeftAlone() throws Exception {
    Files.writeString(profile, "my notes");

    run(List.of("p.A"), jarOf("a.jar", "p.A"));

    assertEquals("my notes", Files.readString(profile));
  }

  @Test
  void unwritableProfileChangesNothing() throws Exception {
    Path jar = jarOf("a.jar", "p.A");
    for (Path unwritable : List.of(folder, jar.resolve("below-a-file"))) {
      profile = unwritable;
      try (NativeClassLoader loader = openPreloaded(jar)) {
        assertEquals("a.jar", tagOf(loader.loadClass("p.A")));
      }
    }

    assertEquals(List.of(jar), filesIn(folder));
  }

  @Test
  void nothingIsPreloadedBeforeTheFileExists() throws Exception {
    assertEquals(0, preloadedFrom(jarOf("a.jar", "p.A")));
  }
}
