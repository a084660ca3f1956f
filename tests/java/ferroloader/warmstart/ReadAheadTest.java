package ferroloader.warmstart;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import ferroloader.support.Signer;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bytes that were read ahead serve only the entry that the lookup itself finds. */
class ReadAheadTest extends Profiles {
  private static final int LARGE_CLASS = 200_000;

  @ParameterizedTest
  @ValueSource(strings = {"exact", "reversed", "repeated", "stale", "foreign", "damaged"})
  void anyProfileGivesTheJdksClasses(String kind) throws Exception {
    List<String> names = List.of(names("p.C", 300));
    Path[] classPath = new Path[12];
    for (int i = 0; i < classPath.length; i++) {
      // Each jar has the second half of its classes in common with the next.
      List<String> part = names.subList(i * 25, Math.min(i * 25 + 50, names.size()));
      classPath[i] = jarOf(i + ".jar", part.toArray(String[]::new));
    }
    List<String> listed = new ArrayList<>(names);
    switch (kind) {
      case "reversed" -> Collections.reverse(listed);
      case "repeated" -> listed.replaceAll(name -> name + "\n" + names.get(0) + "\n" + name);
      case "stale" -> listed.replaceAll(name -> name.endsWith("3") ? name : name + "Gone");
      case "foreign" -> listed.replaceAll(name -> "other." + name);
      case "damaged" -> listed.replaceAll(name -> name + "\n../\0[" + name + "\n");
      default -> assertEquals("exact", kind);
    }
    writeProfile(listed.toArray(String[]::new));

    try (var jdk = LoaderKind.JDK.on(classPath);
        var ours = openAndWait(classPath)) {
      for (String name : names) {
        assertEquals(tagOf(jdk.loadClass(name)), tagOf(ours.loadClass(name)));
      }
      assertEquals(1 + names.size(), ours.stats().classesFound());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"renamed", "overwritten", "deleted", "created"})
  void jarIsReadAsItIsWhenTheSearchReachesIt(String change) throws Exception {
    Path first = jarOf("first.jar", "p.First");
    Path changing = folder.resolve("changing.jar");
    if (!change.equals("created")) {
      new Jar().addClass("p.A", "old").stored().writeTo(changing);
    }
    writeProfile("p.First", "p.A");

    // The builder would open these at once.
    try (var loader = new Subclass(builder(first))) {
      loader.add(changing);
      loader.add(jarOf("last.jar", "p.A"));
      loader.loadClass("p.First");
      letItReadAhead();
      Jar next = new Jar().addClass("p.A", "new").stored();
      switch (change) {
        // Moved first, because older Windows keeps the name of an open file that is deleted.
        case "deleted" -> Files.delete(Files.move(changing, folder.resolve("gone")));
        case "renamed" -> next.replace(changing);
        default -> next.writeTo(changing);
      }
      assertEquals(change.equals("deleted") ? "last.jar" : "new", tagOf(loader.loadClass("p.A")));
    }
  }

  @Test
  void classInADirectoryIsReadOnlyWhenAskedFor() throws Exception {
    Path classes = new Jar().addClass("p.A", "old").writeDirectory(folder.resolve("classes"));
    writeProfile("p.A");

    try (NativeClassLoader loader = openAndWait(classes)) {
      new Jar().addClass("p.A", "rebuilt").writeDirectory(classes);
      assertEquals("rebuilt", tagOf(loader.loadClass("p.A")));
    }
  }

  @Test
  void classThatADirectoryInFrontGainsWins() throws Exception {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    writeProfile("p.A");

    try (NativeClassLoader loader = openAndWait(classes, jarOf("a.jar", "p.A"))) {
      new Jar().addClass("p.A", "late").writeDirectory(classes);
      assertEquals("late", tagOf(loader.loadClass("p.A")));
    }
  }

  @Test
  void packageSplitOverJarsTakesTheManifestOfTheClassAskedForFirst() throws Exception {
    Jar one = new Jar().manifest("Implementation-Version: 1").addClass("p.A", "");
    Jar two = new Jar().manifest("Implementation-Version: 2").addClass("p.B", "");
    writeProfile("p.A", "p.B");

    try (NativeClassLoader loader =
        openAndWait(one.writeTo(folder.resolve("1.jar")), two.writeTo(folder.resolve("2.jar")))) {
      assertEquals("2", loader.loadClass("p.B").getPackage().getImplementationVersion());
    }
  }

  @Test
  void versionsAndSignaturesStillCount() throws Exception {
    Jar versioned = marker("base").manifest("Multi-Release: true").addVersion(11, marker("v11"));
    Jar signed = Signer.FIRST.sign(new Jar().addClass("s.Good", "").addClass("s.Changed", ""));
    signed.addClass("s.Changed", "changed");
    writeProfile("p.A", "s.Good", "s.Changed");

    try (NativeClassLoader loader =
        openAndWait(
            versioned.writeTo(folder.resolve("v.jar")), signed.writeTo(folder.resolve("s.jar")))) {
      assertEquals("v11", tagOf(loader.loadClass("p.A")));
      assertEquals(1, loader.loadClass("s.Good").getSigners().length);
      assertThrows(SecurityException.class, () -> loader.loadClass("s.Changed"));
    }
  }

  @Test
  void classThatCannotLoadFailsAsItWouldWithoutAProfile() throws Exception {
    Jar jar =
        new Jar()
            .addClass("p.Orphan", "", "p.Gone")
            .add("p/Garbage.class", "not a class file")
            .addClass("p.Damaged", "")
            .alter("p/Damaged.class", entry -> entry.crc++)
            .addClass("p.Good", "good");
    writeProfile("p.Orphan", "p.Garbage", "p.Damaged", "p.Good");

    try (NativeClassLoader loader = openAndWait(jar.writeTo(folder.resolve("a.jar")))) {
      assertThrows(NoClassDefFoundError.class, () -> loader.loadClass("p.Orphan"));
      assertThrows(ClassFormatError.class, () -> loader.loadClass("p.Garbage"));
      assertMentions(
          assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Damaged")),
          "checksum");
      assertEquals("good", tagOf(loader.loadClass("p.Good")));
    }
  }

  @ParameterizedTest(name = "line end {index}")
  @ValueSource(strings = {"\n", "\r\n", "  \n", "\t \r\n"})
  @EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc")
  void listedClassesAreReadUnaskedInASubclassToo(String lineEnd) throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "no core is spare");
    Path jar = largeClasses(4);
    Files.writeString(profile, String.join(lineEnd, HEADER, "p.C0", "p.C1", "p.C2", "p.C3", ""));
    Jvm.current().runMain(AwaitingReads.class, jar, profile).assertSuccess();
  }

  static final class AwaitingReads {
    public static void main(String[] paths) throws Exception {
      LoaderBuilder builder = NativeClassLoader.builder().add(Path.of(paths[0]));
      try (var warmUp = new Subclass(builder)) {
        warmUp.loadClass("p.C0");
      }
      ThisProcess.collectUntil("the test's own classes are loaded", () -> true);
      long before = ThisProcess.bytesRead();
      try (var loader = new Subclass(builder.profile(Path.of(paths[1])))) {
        loader.loadClass("p.C0");
        ThisProcess.collectUntil(
            "all four are read", () -> ThisProcess.bytesRead() - before >= 4 * LARGE_CLASS);
      }
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc")
  void readingStopsAtItsBudgetAndCloseLeavesNoThreadOrDescriptor() throws Exception {
    Path jar = largeClasses(500);
    writeProfile(IntStream.range(0, 500).mapToObj(i -> "p.C" + i).toArray(String[]::new));
    Jvm.current()
        .options("-XX:+UseSerialGC", "-Xint")
        .runMain(ClosingEarly.class, jar, profile)
        .assertSuccess();
  }

  static final class ClosingEarly {
    public static void main(String[] paths) throws Exception {
      Path jar = Path.of(paths[0]);
      LoaderBuilder builder = NativeClassLoader.builder().add(jar);
      try (var warmUp = builder.build()) {
        warmUp.loadClass("p.C0");
      }
      List<String> threads = ThisProcess.threadNames();
      long before = ThisProcess.bytesRead();
      try (var loader = builder.profile(Path.of(paths[1])).build()) {
        loader.loadClass("p.C0");
        Thread.sleep(500);
        long read = ThisProcess.bytesRead() - before;
        assertTrue(read < Files.size(jar) / 2, read + " bytes were read ahead");
      }
      assertEquals(List.of(), ThisProcess.openFilesUnder(jar.getParent()));
      ThisProcess.collectUntil(
          "its threads have ended", () -> ThisProcess.threadNames().size() <= threads.size());
    }
  }

  @Test
  void closeDuringLoadsGivesTheRightClassOrNone() throws Exception {
    String[] names = names("p.C", 200);
    Path[] classPath = new Path[10];
    for (int i = 0; i < classPath.length; i++) {
      classPath[i] = jarOf(i + ".jar", Arrays.copyOf(names, 20 * i + 20));
    }
    writeProfile(names);
    for (int round = 0; round < 40; round++) {
      Subclass loader = new Subclass(builder());
      for (Path jar : classPath) {
        loader.add(jar);
      }
      int last = 5 * round;
      IntStream.range(0, names.length)
          .parallel()
          .forEach(i -> assertDoesNotThrow(() -> loadOrClose(loader, i, i == last)));
      if (OS.LINUX.isCurrentOs()) {
        assertEquals(List.of(), ThisProcess.openFilesUnder(folder));
      }
    }
  }

  private static void loadOrClose(NativeClassLoader loader, int number, boolean closes)
      throws Exception {
    try {
      assertEquals(number / 20 + ".jar", tagOf(loader.loadClass("p.C" + (100 + number))));
    } catch (ClassNotFoundException closed) {
      assertFalse(closes, "only this call closes the loader");
    }
    if (closes) {
      loader.close();
    }
  }

  private Path largeClasses(int count) throws IOException {
    Jar jar = new Jar().stored();
    for (int i = 0; i < count; i++) {
      jar.add("p/C" + i + ".class", ClassFiles.ofSize("p.C" + i, "", LARGE_CLASS));
    }
    return jar.writeTo(folder.resolve("large.jar"));
  }
}
