package ferroloader.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.support.Jar;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackageTest extends Contract {
  private static final String[] CLASSES = {"Top", "p.A", "p.q.C", "s.S"};
  private static final String[] MORE_CLASSES = {"Top2", "p.More", "p.q.More", "s.More"};
  private static final String SEALED_BUT_FOR_S = "Sealed: TRUE\n\nName: s/\nSealed: false";
  private static final String ONLY_P_SEALED = "\nName: p/\nSealed: true";
  private static final String SECTIONS =
      """
      Specification-Title: main specification title
      Specification-Version: main specification version
      Specification-Vendor: main specification vendor
      Implementation-Title: main implementation title
      Implementation-Version: main implementation version
      Implementation-Vendor: main implementation vendor

      Name: p/
      Implementation-Version: 2
      Specification-Vendor: xéééééééééééééééééééééééééééééééééééééééééééééééééé

      Name: s
      Implementation-Version: no slash

      Name: p/
      implementation-title: merged\
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        SECTIONS,
        SEALED_BUT_FOR_S,
        ONLY_P_SEALED,
        "Sealed: true \nImplementation-Title: \nImplementation-Vendor:  padded ",
        "Implementation-Title: first\nIMPLEMENTATION-TITLE: last",
        "\n\n\nname: p/\nImplementation-Title: a: b\n\nName: P/Q/\nSealed: true"
      })
  void attributesComeFromTheSectionAndThenTheMainSection(String manifest) throws Exception {
    compareOnePackagedJar(classes(CLASSES).manifest(manifest));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\n",
        "Implementation-Title: t\nImplementation-Version: no newline",
        "Implementation-Title: t\r\rName: p\r /q/\rImplementation-Title: wrapped name\r",
        "Implementation-Title: t\n\nName: p/\nImplementation-Title: no newline"
      })
  void manifestSyntax(String manifest) throws Exception {
    compareOnePackagedJar(classes(CLASSES).add(JarFile.MANIFEST_NAME, manifest));
  }

  @Test
  void valueThatIsNotUtf8HasReplacementCharacters() throws Exception {
    byte[] manifest = "Implementation-Vendor: Société\n".getBytes(ISO_8859_1);
    compareOnePackagedJar(classes(CLASSES).add(JarFile.MANIFEST_NAME, manifest));
  }

  @Test
  void lastOfTwoManifestsCounts() throws Exception {
    compareOnePackagedJar(
        classes(CLASSES)
            .manifest("Implementation-Title: first")
            .add("second", "Implementation-Title: last\n")
            .alter("second", entry -> entry.name = JarFile.MANIFEST_NAME.getBytes(UTF_8)));
  }

  @Test
  void firstClassLoadedDecidesASplitPackage() throws Exception {
    compare(p -> split(p, SECTIONS, "more.jar").load("p.More", "p.A", "s.S", "s.More"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"more.jar", "more/"})
  void sealedPackageRefusesClassesFromElsewhere(String more) throws Exception {
    compare(
        p -> {
          split(p, SEALED_BUT_FOR_S, more).load(CLASSES).load(MORE_CLASSES);
          assertThrows(SecurityException.class, () -> p.loader().loadClass("p.More"));
        });
  }

  @Test
  void packageThatIsAlreadyLoadedCannotBeSealed() throws Exception {
    compare(p -> split(p, ONLY_P_SEALED, "more.jar").load(MORE_CLASSES).load(CLASSES));
  }

  @Test
  void parentsSealDoesNotBindItsChild() throws Exception {
    compare(
        p -> {
          split(p, SEALED_BUT_FOR_S, "more.jar").under("a.jar").open("more.jar");
          p.load("p.A").expect("p.More", "p.More");
        });
  }

  private void compareOnePackagedJar(Jar jar) throws Exception {
    compare(p -> p.write("a.jar", jar).open("a.jar").load(CLASSES).packages().usedNativePath());
  }

  private static Probe split(Probe p, String manifest, String more) throws Exception {
    p.write("a.jar", classes(CLASSES).manifest(manifest)).write(more, classes(MORE_CLASSES));
    return p.open("a.jar", more);
  }

  private static Jar classes(String... names) {
    Jar jar = new Jar();
    Stream.of(names).forEach(name -> jar.addClass(name, name));
    return jar;
  }
}
