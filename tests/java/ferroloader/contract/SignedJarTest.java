package ferroloader.contract;

import static ferroloader.support.Jar.marker;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Named.named;

import ferroloader.support.Jar;
import ferroloader.support.Signer;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignedJarTest extends Contract {
  private static Jar signed() throws IOException {
    return Signer.FIRST.sign(
        marker("signed")
            .manifest("Multi-Release: true", "Implementation-Title: signed")
            .addClass("p.Other", "signed")
            .addClass("q.V", "base")
            .addVersion(11, new Jar().addClass("q.V", "v11")));
  }

  static Stream<Named<Jar>> variants() throws IOException {
    return Stream.of(
        named("intact", signed()),
        named("signed twice", Signer.SECOND.sign(signed())),
        named("entries changed", signed().addAll("", marker("changed"))),
        named("main section changed", editManifest(text -> text.replace(": signed", ": edited"))),
        named("section added", editManifest(text -> text + "Name: p/\r\nSealed: true\r\n\r\n")),
        named("manifest replaced", signed().manifest("Main-Class: p.A")),
        named("manifest removed", signed().remove(JarFile.MANIFEST_NAME)),
        named("no signature block", signed().remove("META-INF/FIRST.RSA")),
        named("no signature file", signed().remove("META-INF/FIRST.SF")),
        named("junk signature block", signed().add("META-INF/FIRST.RSA", "junk")),
        named("signature last", moveSignature(name -> name)),
        named("signature in lower case", moveSignature(name -> name.toLowerCase(Locale.ROOT))));
  }

  @ParameterizedTest
  @MethodSource("variants")
  void signersAndFailuresAreTheJdks(Jar jar) throws Exception {
    compare(p -> p.write("a.jar", jar).open("a.jar").readMarker().load("p.Other", "q.V", "p.A"));
  }

  @Test
  void intactJarHasItsSignerAndAChangedEntryIsRefused() throws Exception {
    Jar jar = signed().addClass("p.Other", "changed");
    compare(
        p -> {
          p.write("a.jar", jar).open("a.jar").readMarker("signed");
          assertEquals(1, p.loader().loadClass("p.A").getSigners().length);
          assertThrows(SecurityException.class, () -> p.loader().loadClass("p.Other"));
        });
  }

  @Test
  void folderInASignedJarIsVerifiedButHasNoSigners() throws Exception {
    Jar jar =
        Signer.FIRST.sign(new Jar().addAll("sub/", marker("signed").addClass("p.Other", "signed")));
    jar.addAll("sub/", new Jar().addClass("p.Other", "changed"));
    compare(
        p -> {
          p.write("a.jar", jar).open("jar:file:~/a.jar!/sub/").readMarker("signed");
          assertThrows(SecurityException.class, () -> p.loader().loadClass("p.Other"));
        });
  }

  @Test
  void unsignedClassCannotShareASignedPackage() throws Exception {
    Jar jar = signed().addClass("p.Added", "").addClass("z.Added", "").add("added.txt", "added");
    compare(
        p -> {
          p.write("a.jar", jar).open("a.jar").load("p.A", "p.Added", "z.Added");
          p.resource("added.txt").open("a.jar").load("p.Added", "p.A");
        });
  }

  @ParameterizedTest
  @EnumSource
  void onlyTheSameSignerMayAddToAPackage(Signer signer) throws Exception {
    Jar first = signed();
    Jar more = signer.sign(new Jar().addClass("p.More", "").addClass("m.More", ""));
    compare(
        p -> {
          p.write("a.jar", first).write("b.jar", more).open("a.jar", "b.jar");
          p.load("p.A", "p.More", "m.More");
        });
  }

  @Test
  void signedJarKeepsItsPlaceAndItsClassPath() throws Exception {
    Jar jar = Signer.FIRST.sign(Fixtures.provider("signed").manifest("Class-Path: two.jar"));
    compare(
        p -> {
          p.providers("one", "two", "last").write("a.jar", jar);
          p.open("one.jar", "a.jar", "last.jar").readMarker("one").services().usedNativePath();
        });
  }

  @Test
  void connectionHasTheCertificates() throws Exception {
    Jar jar = Signer.SECOND.sign(signed());
    compare(p -> p.write("a.jar", jar).fixTimes().open("a.jar").connection("r.txt"));
  }

  @ParameterizedTest(name = "caches: {0}")
  @ValueSource(booleans = {false, true})
  void connectionHasTheCertificatesOnceItsStreamIsRead(boolean useCaches) throws Exception {
    Jar jar = signed();
    compare(
        p -> {
          URL url = p.write("a.jar", jar).open("a.jar").loader().getResource("r.txt");
          var connection = (JarURLConnection) url.openConnection();
          connection.setUseCaches(useCaches);
          try (InputStream stream = connection.getInputStream()) {
            stream.readAllBytes();
            assertNotNull(connection.getCertificates());
            p.see("certificates", () -> Arrays.hashCode(connection.getCertificates()));
            p.see("signers", () -> connection.getJarEntry().getCodeSigners().length);
            connection.getJarFile().close();
          }
        });
  }

  @Test
  void unsignedSectionCannotLiftTheSeal() throws Exception {
    Jar jar = Signer.FIRST.sign(marker("signed").addClass("q.B", "").manifest("Sealed: true"));
    String manifest = new String(jar.entries().get(JarFile.MANIFEST_NAME), UTF_8);
    jar.add(JarFile.MANIFEST_NAME, manifest + "Name: p/\r\nSealed: false\r\n\r\n");
    Jar first = Signer.FIRST.sign(new Jar().addClass("p.First", ""));
    compare(
        p -> {
          p.write("a.jar", jar).open("a.jar").load("q.B", "p.A").packages();
          assertThrows(SecurityException.class, () -> p.loader().loadClass("p.A"));
          p.write("first.jar", first).open("first.jar", "a.jar").load("p.First", "p.A");
          assertThrows(SecurityException.class, () -> p.loader().loadClass("p.A"));
        });
  }

  @Test
  void signatureIsNotCheckedUntilTheJarIsReadFrom() throws Exception {
    Jar broken = signed().manifest("Main-Class: p.A");
    compare(
        p -> {
          p.write("broken.jar", broken).providers("one").open("broken.jar", "one.jar");
          p.expect("one.Only", "one").see("URL", () -> p.loader().getResource("r.txt"));
        });
  }

  private static Jar editManifest(UnaryOperator<String> edit) throws IOException {
    Jar jar = signed();
    String manifest = new String(jar.entries().get(JarFile.MANIFEST_NAME), UTF_8);
    return jar.add(JarFile.MANIFEST_NAME, edit.apply(manifest));
  }

  private static Jar moveSignature(UnaryOperator<String> rename) throws IOException {
    Jar jar = signed();
    for (String name : List.of("META-INF/FIRST.RSA", "META-INF/FIRST.SF", JarFile.MANIFEST_NAME)) {
      byte[] content = jar.entries().get(name);
      jar.remove(name).add(rename.apply(name), content);
    }
    return jar;
  }
}
