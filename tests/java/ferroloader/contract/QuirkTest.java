package ferroloader.contract;

import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.text;
import static ferroloader.support.Resources.texts;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.RawEntry;
import ferroloader.support.Signer;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Where URLClassLoader returns wrong bytes, throws by accident or loses something that is plainly
 * there, and where its releases disagree. The expected values are stated; docs/compatibility.md
 * gives the reasons.
 */
class QuirkTest {
  @TempDir Path root;
  private Probe probe;

  @BeforeEach
  void writeALaterCopy() throws IOException {
    probe = new Probe(root.toRealPath(), NativeClassLoader.class).providers("later");
  }

  @AfterEach
  void closeLoaders() throws IOException {
    probe.close();
  }

  static Stream<Named<Jar>> jarsThatTheJdkSkips() {
    byte[] latin1 = "café".getBytes(ISO_8859_1);
    return Stream.of(
        named(
            "zip64 behind a script, offsets unadjusted",
            marker("kept")
                .layout(zip -> zip.prefix = Fixtures.SCRIPT)
                .layout(zip -> zip.zip64Fields = true)
                .layout(zip -> zip.zip64End = true)),
        named("70,000 bytes of padding", marker("kept").layout(z -> z.padding = new byte[70_000])),
        named("1 MiB of padding", marker("kept").layout(zip -> zip.padding = new byte[1 << 20])),
        named(
            "Latin-1 name", withOddEntry(entry -> entry.name = latin1).alterAll(e -> e.flags = 0)),
        named(
            "malformed extra field", withOddEntry(e -> e.centralExtra = new byte[] {9, 9, 99, 0})),
        named("Latin-1 comments", marker("kept").alterAll(entry -> entry.comment = latin1)));
  }

  @ParameterizedTest
  @MethodSource("jarsThatTheJdkSkips")
  void readableJarIsNotSkipped(Jar jar) throws Exception {
    probe.write("a.jar", jar).open("a.jar", "later.jar");
    assertMarkers("kept", "later");
  }

  static Stream<Arguments> unsupportedEntries() {
    return Stream.of(
        arguments("encrypted", withOddEntry(entry -> entry.flags |= RawEntry.ENCRYPTED_FLAG)),
        arguments("compression", withOddEntry(entry -> entry.method = RawEntry.BZIP2)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("unsupportedEntries")
  void unsupportedEntryFailsAloneAndSaysWhy(String reason, Jar jar) throws Exception {
    ClassLoader loader = probe.write("a.jar", jar).open("a.jar", "later.jar").loader();
    assertMarkers("kept", "later");
    URL url = loader.getResource("p/Odd.class");
    assertMentions(
        assertThrows(IOException.class, () -> bytes(url.openStream())),
        "a.jar",
        "p/Odd.class",
        reason);
    assertMentions(
        assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.Odd")),
        "a.jar",
        reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"C:/libs/x.jar", "C:\\libs\\x.jar", "unknown:x.jar", "100%.jar", "%zz"})
  void unusableClassPathNameIsDroppedAlone(String name) throws Exception {
    probe.write("a.jar", marker("kept").manifest("Class-Path: " + name + " x.jar"));
    probe.write("x.jar", marker("linked")).open("a.jar", "later.jar");
    assertMarkers("kept", "linked", "later");
  }

  @Test
  void barePercentSignInClassPathIsLiteral() throws Exception {
    probe.write("a.jar", marker("kept").manifest("Class-Path: 100%.jar"));
    probe.write("100%.jar", marker("linked")).open("a.jar");
    assertMarkers("kept", "linked");
  }

  @ParameterizedTest
  @ValueSource(strings = {"per%cent/lib.jar", "per%cent/classes/", "100%/lib.jar"})
  void barePercentSignInAUrlIsLiteral(String place) throws Exception {
    probe.write(place, marker("kept")).open("file:~/" + place, "later.jar");
    assertMarkers("kept", "later");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bang!/lib.jar", "bang!/classes/"})
  void folderNameMayEndInAnExclamationMark(String place) throws Exception {
    probe.write(place, marker("kept")).open(place, "later.jar");
    assertMarkers("kept", "later");
  }

  @ParameterizedTest
  @ValueSource(strings = {"no colon here", "No-Space:here", "Bad name!: value", ": no name"})
  void unparsableManifestLineIsIgnored(String line) throws Exception {
    Jar jar = marker("kept").manifest("Implementation-Title: t", line, "Class-Path: x.jar");
    probe.write("a.jar", jar).write("x.jar", marker("linked")).open("a.jar", "later.jar");
    assertMarkers("kept", "linked", "later");
    assertEquals("t", implementationTitle());
  }

  @Test
  void multiReleaseHeaderMayBeWrapped() throws Exception {
    probe.write(
        "a.jar", marker("base").manifest("Multi-Release: tr\n ue").addVersion(9, marker("9")));
    probe.open("a.jar");
    assertMarkers("9");
  }

  @Test
  void longManifestLineIsAccepted() throws Exception {
    String title = "x".repeat(600);
    Jar jar = marker("kept").add(JarFile.MANIFEST_NAME, "Implementation-Title: " + title + "\n");
    probe.write("a.jar", jar).open("a.jar");
    assertEquals(title, implementationTitle());
  }

  @ParameterizedTest
  @ValueSource(strings = {"😀.txt", "a:b.txt", "/abs.txt", "./dot.txt", "a/../up.txt", "a//b.txt"})
  void oddEntryIsFoundAndItsUrlOpensItsOwnBytes(String name) throws Exception {
    probe.write("a.jar", new Jar().add(name, name).add("up.txt", "another entry")).open("a.jar");
    assertResource(name, name);
    assertNull(probe.loader().getResource("abs.txt"));
  }

  @ParameterizedTest
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "forbids a colon in a file name")
  @ValueSource(strings = {"😀.txt", "a:b.txt"})
  void oddFileIsFoundAndItsUrlOpensItsOwnBytes(String name) throws Exception {
    probe.file("d/" + name, name).open("d/");
    assertResource(name, name);
  }

  @Test
  void emojiIsEscapedAsUtf8() throws Exception {
    probe.write("a.jar", new Jar().add("😀.txt", "")).open("a.jar");
    assertUrl("a.jar!/%f0%9f%98%80.txt", "😀.txt");
  }

  @Test
  void fragmentOfAJarsUrlIsLeftOutOfResourceUrls() throws Exception {
    probe.write("a.jar", marker("kept")).open("file:~/a.jar#x", "later.jar");
    assertMarkers("kept", "later");
    assertUrl("a.jar!/r.txt", "r.txt");
  }

  @Test
  void jarIndexIsIgnored() throws Exception {
    String index = "JarIndex-Version: 1.0\n\na.jar\np\n\nlater.jar\nlater\n\n";
    probe.write("a.jar", marker("kept").add("META-INF/INDEX.LIST", index)).open("a.jar");
    assertMarkers("kept");
    assertThrows(ClassNotFoundException.class, () -> probe.loader().loadClass("later.Only"));
  }

  @Test
  void directoriesOfAMultiReleaseJarAreNotVersioned() throws Exception {
    Jar jar =
        Fixtures.versioned("Multi-Release: true")
            .addVersion(9, new Jar().add("only/r.txt", "9"))
            .withDirectories();
    probe.write("a.jar", jar).open("a.jar");
    assertUrl("a.jar!/p/", "p/");
    assertUrl("a.jar!/p/", "p");
    for (String name : List.of("", "only", "only/")) {
      assertNull(probe.loader().getResource(name), name);
    }
  }

  @Test
  void signedJarThatTheJdkCannotOpenFailsClearly() throws Exception {
    Jar jar = Signer.FIRST.sign(marker("signed")).add("odd.txt", "odd");
    probe.write("a.jar", jar.alter("odd.txt", entry -> entry.method = RawEntry.BZIP2));
    ClassLoader loader = probe.open("a.jar", "later.jar").loader();
    assertMentions(
        assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.A")),
        "a.jar",
        "compression");
  }

  private static Jar withOddEntry(Consumer<RawEntry> oddity) {
    return marker("kept").addClass("p.Odd", "odd").alter("p/Odd.class", oddity);
  }

  private void assertMarkers(String... tags) throws Exception {
    probe.expect("p.A", tags[0]);
    assertResource("r.txt", tags);
  }

  private void assertResource(String name, String... copies) throws IOException {
    assertEquals(copies[0], text(probe.loader().getResourceAsStream(name)));
    assertEquals(List.of(copies), texts(probe.loader(), name));
  }

  private void assertUrl(String expected, String name) throws IOException {
    assertEquals(
        "jar:" + probe.url("file:~/") + expected, String.valueOf(probe.loader().getResource(name)));
  }

  private String implementationTitle() throws ClassNotFoundException {
    return probe.loader().loadClass("p.A").getPackage().getImplementationTitle();
  }
}
