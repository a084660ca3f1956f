package ferroloader.applications.unloading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import ferroloader.applications.RealApplications;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RealLibrariesTest {
  /** The JDK's own classes and the compiler's counters go on growing, by about half of this. */
  private static final long METASPACE_SLACK_KILOBYTES = 1024;

  enum Library {
    SQLITE("Sqlite", "sqlite-"),
    H2("H2", "h2-"),
    LOG4J("Log4j", "log4j-"),
    JACKSON("Jackson", "jackson-"),
    BOUNCY_CASTLE("BouncyCastle", "bcprov-");

    final String plugin;
    final String jarPrefix;

    Library(String plugin, String jarPrefix) {
      this.plugin = "plugins." + plugin;
      this.jarPrefix = jarPrefix;
    }
  }

  @TempDir Path root;

  @TestFactory
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The JDK counts descriptors only on Unix")
  List<DynamicTest> twoHundredReloadsLeaveNothingBehind() {
    ExecutorService hosts = Executors.newFixedThreadPool(2);
    List<DynamicTest> tests = new ArrayList<>();
    for (Library library : Library.values()) {
      Future<List<String>> usage = hosts.submit(() -> run(library, "reload"));
      tests.add(dynamicTest(library.plugin, () -> assertFlat(usage.get())));
    }
    hosts.shutdown();
    return tests;
  }

  @Test
  void sqliteAsItIsShippedIsCollected() throws Exception {
    assertEquals(List.of("the loader has been collected"), run(Library.SQLITE, "share the thread"));
  }

  @Test
  void sqlitesOpenConnectionIsNamedAsAJniGlobalReference() throws Exception {
    assertLinesMatch(
        List.of("a JNI global reference -> plugins.Sqlite$Twice -> its loader"),
        run(Library.SQLITE, "leave open"));
  }

  @Test
  void h2sOpenDatabaseIsNamedByItsThread() throws Exception {
    assertLinesMatch(
        List.of("thread \".*\" running org.h2.* -> its loader"), run(Library.H2, "leave open"));
  }

  @Test
  void log4jThatIsNotShutDownIsNamedByItsThread() throws Exception {
    assertLinesMatch(
        List.of("thread \"Log4j2.*\" running org.apache.logging.log4j.* -> its loader"),
        run(Library.LOG4J, "leave open"));
  }

  @Test
  void log4jsThreadLocalIsNamedWithTheHostsThread() throws Exception {
    assertLinesMatch(
        List.of(
            "thread \"main\" -> java.lang.Thread.threadLocals .* org.apache.logging.* -> its"
                + " loader"),
        run(Library.LOG4J, "share the thread"));
  }

  @Test
  void jacksonsBuffersAreNamedAsSoft() throws Exception {
    assertLinesMatch(
        List.of("only softly reachable: thread \"main\" .*BufferRecycler -> its loader"),
        run(Library.JACKSON, "share the thread"));
  }

  private static void assertFlat(List<String> usage) {
    String[] early = usage.get(0).split(" ", 2);
    String[] late = usage.get(1).split(" ", 2);

    long growth = Long.parseLong(late[0]) - Long.parseLong(early[0]);
    assertTrue(growth < METASPACE_SLACK_KILOBYTES, () -> "metaspace grew: " + usage);
    assertEquals(early[1], late[1], "descriptors, threads and temporary files");
  }

  private List<String> run(Library library, String action) throws Exception {
    Path folder = Files.createDirectory(root.resolve(library.name()));
    Path natives = Files.createDirectory(folder.resolve("native"));
    List<Path> jars = RealApplications.classPath("plugin-libraries");
    Jar zip = new Jar().add("plugin.jar", Files.readAllBytes(jars.get(0)));
    for (Path jar : jars) {
      String name = jar.getFileName().toString();
      if (name.startsWith(library.jarPrefix)) {
        boolean isSplit = library == Library.SQLITE && action.equals("reload");
        byte[] bytes = isSplit ? withLibraryMovedTo(natives, jar) : Files.readAllBytes(jar);
        zip.add("lib/" + name, bytes);
      }
    }
    zip.stored().writeTo(folder.resolve("plugin.zip"));

    return Jvm.current()
        .directory(folder)
        .options("-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")))
        .options("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
        .timeout(Duration.ofMinutes(15))
        .runMain(ReloadingHost.class, library.plugin, action)
        .assertSuccess()
        .lines();
  }

  /** Left in its jar, SQLite's library is unpacked by each loader and stays until the JVM exits. */
  private static byte[] withLibraryMovedTo(Path natives, Path sqlite)
      throws IOException, ReflectiveOperationException {
    Jar classes = new Jar();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {sqlite.toUri().toURL()});
        JarFile jar = new JarFile(sqlite.toFile())) {
      Object platform =
          loader
              .loadClass("org.sqlite.util.OSInfo")
              .getMethod("getNativeLibFolderPathForCurrentOS")
              .invoke(null);
      String library = System.mapLibraryName("sqlitejdbc");
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (!entry.getName().startsWith("org/sqlite/native/")) {
          classes.add(entry.getName(), jar.getInputStream(entry).readAllBytes());
        } else if (entry.getName().endsWith("/native/" + platform + "/" + library)) {
          Files.copy(jar.getInputStream(entry), natives.resolve(library));
        }
      }
    }
    return classes.toBytes();
  }
}
