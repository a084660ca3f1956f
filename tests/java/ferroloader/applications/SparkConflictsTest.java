package ferroloader.applications;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.ClassPath;
import ferroloader.Conflict;
import ferroloader.Location;
import ferroloader.support.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The conflicts on Spark's class path, against those that the JDK's {@link JarFile} shows. */
class SparkConflictsTest {
  private static final Pattern GROUP =
      Pattern.compile("\\{\"winner\":(.*?),\"hidden\":\\[(.*?)],\"classes\":\\[(.*?)]}");

  private static String classPath;

  /** For each class, the winning jar and then those with other bytes. */
  private static final Map<String, List<String>> EXPECTED = new TreeMap<>();

  @BeforeAll
  static void compareEveryCopy() throws IOException {
    classPath =
        Files.readString(Path.of(System.getProperty("applications.dir"), "spark.classpath"));
    List<JarFile> jars = new ArrayList<>();
    try {
      Map<String, JarFile> winners = new HashMap<>();
      for (String path : classPath.split(File.pathSeparator)) {
        jars.add(new JarFile(new File(path), false, ZipFile.OPEN_READ, Runtime.version()));
        compareWithEarlier(jars.get(jars.size() - 1), winners);
      }
    } finally {
      for (JarFile jar : jars) {
        jar.close();
      }
    }
    assertFalse(EXPECTED.isEmpty(), "Spark's class path has no conflict left to compare");
  }

  @Test
  void theJavaCallAgrees() throws IOException {
    Path[] jars = Stream.of(classPath.split(File.pathSeparator)).map(Path::of).toArray(Path[]::new);
    Map<String, List<String>> found = new TreeMap<>();
    try (ClassPath opened = ClassPath.open(jars)) {
      for (Conflict conflict : opened.conflicts()) {
        Stream<Location> copies =
            Stream.concat(Stream.of(conflict.winner()), conflict.hidden().stream());
        found.put(conflict.className(), copies.map(Location::element).toList());
      }
    }
    assertEquals(EXPECTED, found);
  }

  @Test
  void theCommandAgreesAndPutsTheLargestGroupFirst() throws IOException {
    Map<String, List<String>> found = new TreeMap<>();
    List<Integer> sizes = new ArrayList<>();
    Matcher group = GROUP.matcher(conflicts("--json").stdout());
    while (group.find()) {
      List<String> jars = strings(group.group(1) + "," + group.group(2));
      List<String> classes = strings(group.group(3));
      classes.forEach(className -> found.put(className, jars));
      sizes.add(classes.size());
    }
    assertEquals(EXPECTED, found);
    assertEquals(EXPECTED.values().stream().distinct().count(), sizes.size());
    assertEquals(sizes.stream().sorted(Comparator.reverseOrder()).toList(), sizes);
  }

  @Test
  void theReportNamesEveryJarInvolvedAndFitsOneScreen() throws IOException {
    Outcome report = conflicts();
    assertTrue(report.lines().size() <= 24, report.stdout());
    report.lines().forEach(line -> assertTrue(line.length() <= 80, line));
    EXPECTED.values().stream()
        .flatMap(List::stream)
        .forEach(jar -> assertTrue(report.stdout().contains(new File(jar).getName()), jar));
  }

  private static void compareWithEarlier(JarFile jar, Map<String, JarFile> winners)
      throws IOException {
    for (String name : jar.versionedStream().map(ZipEntry::getName).distinct().toList()) {
      boolean isClass = name.endsWith(".class") && !name.endsWith("-info.class");
      JarFile winner =
          isClass && !name.startsWith("META-INF/") ? winners.putIfAbsent(name, jar) : null;
      if (winner != null && !Arrays.equals(read(winner, name), read(jar, name))) {
        String className = name.replaceFirst("\\.class$", "").replace('/', '.');
        EXPECTED
            .computeIfAbsent(className, first -> new ArrayList<>(List.of(winner.getName())))
            .add(jar.getName());
      }
    }
  }

  /** The stream closes with its jar. */
  private static byte[] read(JarFile jar, String name) throws IOException {
    return jar.getInputStream(jar.getEntry(name)).readAllBytes();
  }

  private static Outcome conflicts(String... options) throws IOException {
    String release = "--release=" + Runtime.version().feature();
    ProcessBuilder command =
        new ProcessBuilder(System.getProperty("ferroloader.cli"), "conflicts", release);
    command.command().addAll(List.of(options));
    command.environment().put("CLASSPATH", classPath);
    command.environment().remove("CLICOLOR_FORCE");
    Outcome outcome = Outcome.of(command);
    assertEquals(1, outcome.exitCode(), outcome.stderr());
    return outcome;
  }

  /** The values of JSON strings separated by commas, whose only escapes are in Windows paths. */
  private static List<String> strings(String json) {
    return List.of(json.substring(1, json.length() - 1).replace("\\\\", "\\").split("\",\""));
  }
}
