package ferroloader.warmstart;

import static ferroloader.support.ClassFiles.tagOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the file holds. */
class ProfileTest extends Profiles {
  private void run(List<String> classNames, Path... classPath) throws Exception {
    try (NativeClassLoader loader = open(classPath)) {
      for (String name : classNames) {
        loader.loadClass(name);
      }
    }
  }

  @Test
  void recordsWhatTheLoaderDefinedInOrder() throws Exception {
    run(List.of("p.C", "java.util.List", "p.A", "p.C"), jarOf("a.jar", "p.A", "p.B", "p.C"));

    assertEquals(List.of(HEADER, "p.C", "p.A"), Files.readAllLines(profile));
  }

  @Test
  void staleNamesArePassedOverAndDroppedAtTheNextSave() throws Exception {
    writeProfile("gone.A", "p.A", "java.lang.Gone", "../x", "[I", "");
    Path jar = jarOf("a.jar", "p.A", "p.New");

    run(List.of("p.New"), jar);
    assertEquals(List.of(HEADER, "p.A", "p.New"), Files.readAllLines(profile));
  }

  @Test
  void damagedLinesAreDropped() throws Exception {
    writeProfile();
    Files.write(profile, ClassFiles.noise(5000), StandardOpenOption.APPEND);

    run(List.of("p.A"), jarOf("a.jar", "p.A"));

    assertEquals(List.of(HEADER, "p.A"), Files.readAllLines(profile));
  }

  @Test
  void profileOfAnotherVersionIsLeftAlone() throws Exception {
    Files.write(profile, List.of("ferroloader-profile 2", "p.A"));

    run(List.of("p.B"), jarOf("a.jar", "p.A", "p.B"));

    assertEquals(List.of("ferroloader-profile 2", "p.A"), Files.readAllLines(profile));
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
      try (NativeClassLoader loader = open(jar)) {
        assertEquals("a.jar", tagOf(loader.loadClass("p.A")));
      }
    }

    assertEquals(List.of(jar), filesIn(folder));
  }

  @Test
  void subclassRecordsToo() throws Exception {
    try (var loader = new Subclass(builder(jarOf("a.jar", "p.A", "p.B")))) {
      loader.loadClass("p.B");
    }

    assertEquals(List.of(HEADER, "p.B"), Files.readAllLines(profile));
  }

  @Test
  void namesBeforeTrailingSpacesAndCarriageReturnsAreKept() throws Exception {
    Files.writeString(profile, HEADER + " \r\np.A  \r\np.B\r\n");

    run(List.of("p.B", "p.C"), jarOf("a.jar", "p.A", "p.B", "p.C"));

    assertEquals(List.of(HEADER, "p.A", "p.B", "p.C"), Files.readAllLines(profile));
  }

  @Test
  void laterSaveClearsWhatAKilledOneLeftAndNothingElse() throws Exception {
    Path jar = jarOf("a.jar", "p.A");
    Path litter = Files.writeString(folder.resolve("app.profile.4242-1234567.tmp"), HEADER);
    Path notes = Files.writeString(folder.resolve("app.profile.notes.tmp"), "my notes");
    for (Path old : List.of(litter, notes)) {
      Files.setLastModifiedTime(old, FileTime.fromMillis(1_600_000_000_000L));
    }

    run(List.of("p.A"), jar);

    assertEquals(List.of(jar, profile, notes), filesIn(folder));
  }
}
