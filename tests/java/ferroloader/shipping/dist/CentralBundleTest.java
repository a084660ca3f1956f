package ferroloader.shipping.dist;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import ferroloader.support.Jvm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

/** Maven Central's requirements, on a bundle that platforms/test signs with a throwaway key. */
class CentralBundleTest {
  private static final Path FOLDER = Dist.BUILD.resolve("platforms/central");
  private static final String STEM =
      "io/github/example/ferroloader/%1$s/ferroloader-%1$s"
          .formatted(System.getProperty("ferroloader.version"));

  @Test
  void holdsTheJarForEveryPlatform() throws IOException {
    assertArrayEquals(Files.readAllBytes(Jvm.productJar()), read(".jar"));
  }

  @ParameterizedTest
  @ValueSource(strings = {".pom", ".jar", "-sources.jar", "-javadoc.jar"})
  void eachFileHasItsChecksumsAndSignature(String suffix, @TempDir Path folder) throws Exception {
    for (String algorithm : List.of("md5", "sha1")) {
      assertEquals(
          HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(read(suffix))),
          new String(read(suffix + "." + algorithm), US_ASCII));
    }

    Dist.run(
        "gpgv",
        "--keyring=" + FOLDER.resolve("public.gpg"),
        Files.write(folder.resolve("signature"), read(suffix + ".asc")),
        Files.write(folder.resolve("file"), read(suffix)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name",
        "description",
        "url",
        "licenses/license/name",
        "licenses/license/url",
        "developers/developer/name",
        "scm/connection",
        "scm/url"
      })
  void thePomStates(String element) throws Exception {
    Document pom =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(read(".pom")));

    assertFalse(
        XPathFactory.newInstance().newXPath().evaluate("/project/" + element, pom).isBlank());
  }

  private static byte[] read(String suffix) throws IOException {
    return Dist.read(FOLDER.resolve("central-bundle.zip"), STEM + suffix);
  }
}
