package ferroloader.reliability;

import static ferroloader.reliability.Loaders.loaderOn;
import static ferroloader.support.Failures.assertMentions;
import static ferroloader.support.Resources.bytes;
import static ferroloader.support.Resources.text;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;

import ferroloader.NativeClassLoader;
import ferroloader.support.BootJar;
import ferroloader.support.Jar;
import ferroloader.support.Signer;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.MAC, disabledReason = "cannot list its open files")
class DescriptorLeakTest {
  @TempDir Path directory;

  static Stream<Named<ThrowingConsumer<ClassLoader>>> uses() {
    return Stream.of(
        named("class", loader -> loader.loadClass("p.A")),
        named("stream left open", loader -> loader.getResourceAsStream("big.bin").read()),
        named("URL", loader -> bytes(loader.getResource("r.txt").openStream())),
        named("URL of a large entry", loader -> bytes(loader.getResource("big.bin").openStream())),
        named("services", loader -> ServiceLoader.load(Runnable.class, loader).findFirst().get()),
        named("content type", loader -> connect(loader).getContentType()),
        named("header", loader -> connect(loader).getHeaderField("last-modified")),
        named("entry after the stream, uncached", DescriptorLeakTest::askForEntryAfterStream),
        named("JarFile left open", loader -> connect(loader).getJarFile()));
  }

  @ParameterizedTest
  @MethodSource("uses")
  void closeLeavesNoDescriptor(ThrowingConsumer<ClassLoader> use) throws Throwable {
    Jar content = content().add("META-INF/services/java.lang.Runnable", "p.A");
    Path main = new Jar().manifest("Class-Path: junk.jar linked.jar").writeTo(file("main.jar"));
    Files.writeString(file("junk.jar"), "junk");
    content.writeTo(file("linked.jar"));
    Path signed = Signer.FIRST.sign(content).writeTo(file("signed.jar"));
    Path application = new BootJar().library("x.jar", content).stored().writeTo(file("app.jar"));

    for (NativeClassLoader loader :
        List.of(
            loaderOn(main),
            loaderOn(signed),
            NativeClassLoader.builder().addApplication(application).build())) {
      use.accept(loader);
      assertNotEquals(List.of(), ThisProcess.openFilesUnder(directory));
      loader.close();
    }
    assertNothingIsOpen();
  }

  @Test
  void closeEndsAStreamFromADirectory() throws Exception {
    try (var loader = loaderOn(content().writeDirectory(directory))) {
      assertNotEquals(-1, loader.getResourceAsStream("big.bin").read());
    }
    assertNothingIsOpen();
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.txt", "big.bin"})
  void urlOpenedAfterCloseOpensTheFileForThatStreamAlone(String name) throws Exception {
    URL url;
    try (var loader = loaderOn(content().writeTo(file("a.jar")))) {
      url = loader.getResource(name);
    }
    assertArrayEquals(content().entries().get(name), bytes(url.openStream()));
    assertNothingIsOpen();
    new Jar().add(name, "new").replace(file("a.jar"));
    assertEquals("new", text(url.openStream()));
    Files.delete(file("a.jar"));
    assertMentions(assertThrows(IOException.class, url::openStream), "a.jar");
  }

  @Test
  void urlStreamThatOutlivesItsLoaderLetsGoWhenClosed() throws Exception {
    InputStream stream;
    try (var loader = loaderOn(content().writeTo(file("a.jar")))) {
      stream = loader.getResource("big.bin").openStream();
    }
    assertArrayEquals(Loaders.bigResource(), bytes(stream));
    assertNothingIsOpen();
  }

  @Test
  void urlStreamOfASignedJarOutlivesItsLoaderToo() throws Exception {
    InputStream stream;
    try (var loader = loaderOn(Signer.FIRST.sign(content()).writeTo(file("signed.jar")))) {
      stream = loader.getResource("big.bin").openStream();
    }
    assertArrayEquals(Loaders.bigResource(), bytes(stream));
    assertNothingIsOpen();
  }

  private void assertNothingIsOpen() throws IOException {
    assertEquals(List.of(), ThisProcess.openFilesUnder(directory));
  }

  private Path file(String name) {
    return directory.resolve(name);
  }

  private static void askForEntryAfterStream(ClassLoader loader) throws IOException {
    JarURLConnection connection = connect(loader);
    connection.setUseCaches(false);
    try (InputStream stream = connection.getInputStream()) {
      assertEquals("r.txt", connection.getJarEntry().getName());
      assertEquals('a', stream.read());
    }
    connection = connect(loader);
    connection.setUseCaches(false);
    bytes(connection.getInputStream());
    assertEquals("r.txt", connection.getJarEntry().getName());
  }

  private static JarURLConnection connect(ClassLoader loader) throws IOException {
    return (JarURLConnection) loader.getResource("r.txt").openConnection();
  }

  private static Jar content() {
    return Loaders.markerWithBigResource("a");
  }
}
