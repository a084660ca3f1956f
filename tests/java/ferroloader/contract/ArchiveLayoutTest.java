package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static ferroloader.support.Jar.marker;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Named.named;

import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.RawEntry;
import java.io.RandomAccessFile;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveLayoutTest extends Contract {
  private static final byte[] ALIGNMENT_FIELD = {0x35, (byte) 0xd9, 6, 0, 0, 0, 0, 0, 0, 0};
  private static final byte[] NTFS_TIMES_FIELD =
      Arrays.copyOf(new byte[] {0x0a, 0, 32, 0, 0, 0, 0, 0, 1, 0, 24, 0}, 36);

  static Stream<Named<Jar>> layouts() {
    return Stream.of(
        named("manifest and directories", library().manifest().withDirectories()),
        named("files only", library()),
        named("stored", library().stored()),
        named("data descriptors", withDescriptors(library())),
        named("stored with data descriptors", withDescriptors(library().stored())),
        named("zip64 fields", library().layout(zip -> zip.zip64Fields = true)),
        named("zip64 end record", library().layout(zip -> zip.zip64End = true)),
        named("zip64 throughout", zip64(library())),
        named("zip64 with data descriptors", zip64(withDescriptors(library()))),
        named("entry comments", library().alterAll(entry -> entry.comment = noteOf(4))),
        named("archive comment", library().layout(zip -> zip.comment = noteOf(16))),
        named("longest archive comment", library().layout(zip -> zip.comment = noteOf(65_535))),
        named(
            "end signature in the comment",
            library().layout(zip -> zip.comment = ("PK\5\6" + "x".repeat(40)).getBytes(UTF_8))),
        named(
            "another jar stored last", library().add("in.jar", marker("inner").toBytes()).stored()),
        named("aligned", library().stored().alterAll(entry -> entry.localExtra = ALIGNMENT_FIELD)),
        named("script, offsets unadjusted", library().layout(zip -> zip.prefix = Fixtures.SCRIPT)),
        named("script, offsets adjusted", behindScript(library())),
        named("script before zip64, offsets adjusted", behindScript(zip64(library()))),
        named("another jar before", library().layout(zip -> zip.prefix = marker("x").toBytes())),
        named("padding", library().layout(zip -> zip.padding = new byte[700])),
        named("no UTF-8 flag", library().alterAll(entry -> entry.flags = 0)),
        named("NTFS times", library().alterAll(entry -> entry.centralExtra = NTFS_TIMES_FIELD)));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void readsEveryLayout(Jar jar) throws Exception {
    compareLibrary(jar.toBytes());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsMoreEntriesThanSixteenBitsCount(boolean wrapCount) throws Exception {
    Jar jar = new Jar().layout(zip -> zip.wrapCount = wrapCount);
    IntStream.range(0, 66_000).forEach(i -> jar.add("n/" + i, ""));
    byte[] archive = jar.addAll("", library()).toBytes();
    compare(
        p -> {
          p.file("many.jar", archive).open("many.jar").readLibrary().usedNativePath();
          p.resource("n/0", "n/65535", "n/65999", "n/66000");
        });
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "needs sparse files")
  void readsEntriesBeyondFourGigabytes() throws Exception {
    long offset = 5L << 30;
    byte[] archive = zip64(library()).layout(zip -> zip.firstOffset = offset).toBytes();
    compare(
        p -> {
          try (RandomAccessFile file = new RandomAccessFile(p.path("huge.jar").toFile(), "rw")) {
            file.seek(offset);
            file.write(archive);
          }
          p.open("huge.jar").readLibrary().usedNativePath();
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"lib.zip", "LIB.JAR", "lib"})
  void extensionDoesNotMatter(String name) throws Exception {
    compare(p -> p.write(name, library()).open(name).readLibrary());
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "symbolic links need a privilege")
  void linkToAJarKeepsItsSpelling() throws Exception {
    compare(p -> p.write("a.jar", library()).link("b.jar", "a.jar").open("b.jar").readLibrary());
  }

  @Test
  void lastOfTwoEntriesWithOneNameWins() throws Exception {
    Jar jar = marker("first").addAll("2/", marker("second"));
    for (String name : List.of("p/A.class", "r.txt")) {
      jar.alter("2/" + name, entry -> entry.name = name.getBytes(UTF_8));
    }
    compare(p -> p.write("a.jar", jar).open("a.jar").readMarker("second"));
  }

  @Test
  void fileBeatsDirectoryOfTheSameName() throws Exception {
    Jar jar = new Jar().add("x", "file").add("x/", "").add("y/", "").add("y", "file").add("z/", "");
    compare(p -> p.write("a.jar", jar).open("a.jar").resource("x", "x/", "y", "y/", "z", "z/"));
  }

  @Test
  void backslashesFromWindowsToolsAreNotSeparators() throws Exception {
    Jar jar =
        new Jar()
            .addClass("Top", "windows")
            .add("p\\", "")
            .add("p\\A.class", ClassFiles.of("p.A", "windows"))
            .add("p\\r.txt", "windows")
            .add("META-INF\\MANIFEST.MF", "Class-Path: one.jar\r\n")
            .alterAll(entry -> entry.flags = 0);
    compare(
        p -> {
          p.providers("one").write("a.jar", jar).open("a.jar").expect("Top", "windows");
          p.load("p.A", "one.Only").resource("p", "p\\", "p/r.txt", "p\\r.txt");
        });
  }

  static Stream<Named<byte[]>> unusableFiles() {
    byte[] whole = marker("cut").toBytes();
    return Stream.of(
        named("no entries", new Jar().toBytes()),
        named("no bytes", new byte[0]),
        named("an error page", "<html>404 Not Found</html>\n".getBytes(UTF_8)),
        named("end cut off", Arrays.copyOf(whole, whole.length - 30)),
        named("start cut off", Arrays.copyOfRange(whole, 30, whole.length)));
  }

  @ParameterizedTest
  @MethodSource("unusableFiles")
  void unusableJarIsSkipped(byte[] content) throws Exception {
    compare(
        p -> {
          p.providers("one").file("bad.jar", content);
          p.open("missing.jar", "bad.jar", "one.jar").readMarker("one");
        });
  }

  static Stream<Named<byte[]>> unreadableMarkers() {
    byte[] badSignature = damaged(entry -> {});
    badSignature[0] = 'X';
    return Stream.of(
        named("invalid deflate block", damaged(entry -> entry.payload[0] = 7)),
        named("deflate cut", damaged(entry -> entry.payload = Arrays.copyOf(entry.payload, 3))),
        named("local header", badSignature));
  }

  @ParameterizedTest
  @MethodSource("unreadableMarkers")
  void unreadableEntryFailsAloneAndHidesLaterCopies(byte[] archive) throws Exception {
    compare(
        p -> {
          p.providers("one").file("bad.jar", archive).open("bad.jar", "one.jar");
          p.readMarker().expect("p.Other", "intact");
        });
  }

  private static byte[] damaged(Consumer<RawEntry> damage) {
    return marker("damaged")
        .addClass("p.Other", "intact")
        .alter("p/A.class", damage)
        .alter("r.txt", damage)
        .toBytes();
  }

  private static byte[] noteOf(int length) {
    return "n".repeat(length).getBytes(UTF_8);
  }

  private static Jar withDescriptors(Jar jar) {
    return jar.alterAll(entry -> entry.flags |= RawEntry.DESCRIPTOR_FLAG);
  }

  private static Jar zip64(Jar jar) {
    return jar.layout(zip -> zip.zip64Fields = true).layout(zip -> zip.zip64End = true);
  }

  private static Jar behindScript(Jar jar) {
    return jar.layout(zip -> zip.prefix = Fixtures.SCRIPT)
        .layout(zip -> zip.firstOffset = Fixtures.SCRIPT.length);
  }
}
