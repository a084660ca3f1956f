package ferroloader.reliability;

import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import ferroloader.NativeClassLoader;
import ferroloader.support.BootJar;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.RawEntry;
import ferroloader.support.Signer;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DamagedEntryTest {
  @TempDir Path directory;

  static Stream<Arguments> lies() {
    Map<String, Consumer<RawEntry>> lies = new LinkedHashMap<>();
    lies.put("checksum", entry -> entry.crc ^= 1);
    lies.put("checksum of zero", entry -> entry.crc = 0);
    lies.put("size too small", entry -> entry.size -= 5);
    lies.put("size too large", entry -> entry.size += 5);
    lies.put("size of zero", entry -> entry.size = 0);
    lies.put("size of 3 GB", entry -> entry.size = 3L << 30);
    lies.put("flipped byte", entry -> entry.payload[entry.payload.length / 2] ^= 1);
    List<Arguments> cases = new ArrayList<>();
    for (int size : List.of(1000, 1 << 20)) {
      lies.forEach(
          (name, lie) -> {
            cases.add(
                arguments(name, size, named("deflated", sized(size).alter("p/A.class", lie))));
            cases.add(
                arguments(
                    name, size, named("stored", sized(size).stored().alter("p/A.class", lie))));
          });
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0}, {1} bytes, {2}")
  @MethodSource("lies")
  void entryThatDisagreesWithTheDirectoryIsRefusedByName(String lie, int size, Jar jar)
      throws Exception {
    try (var loader = loaderOn(jar.writeTo(directory.resolve("damaged.jar")))) {
      Loaders.assertRefusesClassFile(loader, "damaged.jar", "p/A.class");
      assertEquals("intact", text(loader.getResourceAsStream("r.txt")));
    }
  }

  @Test
  void flippedByteInASignedJarIsRefusedEvenInAnUnsignedEntry() throws Exception {
    Jar jar = Signer.FIRST.sign(new Jar().add("x.txt", "")).addAll("", sized(1000)).stored();
    jar.alter("p/A.class", entry -> entry.payload[900] ^= 1);
    try (var loader = loaderOn(jar.writeTo(directory.resolve("signed.jar")))) {
      Loaders.assertRefusesClassFile(loader, "signed.jar", "p/A.class", "checksum");
    }
  }

  @Test
  void flippedByteInANestedJarIsRefused() throws Exception {
    Jar nested = sized(1000).stored().alter("p/A.class", entry -> entry.payload[900] ^= 1);
    Path application =
        new BootJar().library("x.jar", nested).stored().writeTo(directory.resolve("app.jar"));
    try (var loader = NativeClassLoader.builder().addApplication(application).build()) {
      Loaders.assertRefusesClassFile(loader, "app.jar", "x.jar", "p/A.class", "checksum");
    }
  }

  @Test
  void readerThatStopsAtTheLastByteStillLearnsOfTheDamage() throws Exception {
    int size = 1 << 20;
    Jar jar = sized(size).stored().alter("p/A.class", entry -> entry.payload[size / 2] ^= 1);
    try (var loader = loaderOn(jar.writeTo(directory.resolve("damaged.jar")));
        InputStream in = loader.getResourceAsStream("p/A.class")) {
      assertThrows(IOException.class, () -> in.readNBytes(new byte[size], 0, size));
    }
  }

  @Test
  void whatTheJdksJarFileReadsIsNotChecked() throws Exception {
    Jar jar = marker("intact").stored().alter("r.txt", entry -> entry.payload[0] = 'I');
    try (var loader = loaderOn(jar.writeTo(directory.resolve("damaged.jar")))) {
      URL url = loader.getResource("r.txt");
      assertThrows(IOException.class, () -> bytes(url.openStream()));
      JarFile file = ((JarURLConnection) url.openConnection()).getJarFile();
      assertEquals("Intact", text(file.getInputStream(file.getEntry("r.txt"))));
      assertEquals("Intact", text(url.toURI().toURL().openStream()));
    }
  }

  private static Jar sized(int size) {
    return marker("intact").add("p/A.class", ClassFiles.ofSize("p.A", "damaged", size));
  }
}
