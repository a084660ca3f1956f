package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static ferroloader.support.Jar.marker;

import ferroloader.NativeClassLoader;
import ferroloader.support.BootJar;
import ferroloader.support.Jar;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An application's nested jars must answer as URLClassLoader does on the same jars laid side by
 * side, in everything but the text of their URLs.
 */
@ParameterizedClass
@EnumSource(NestedJarTest.Packing.class)
class NestedJarTest extends Contract {
  enum Packing {
    STORED,
    DEFLATED,
    EXPLODED;

    Path write(BootJar application, Path path) throws IOException {
      return switch (this) {
        case STORED -> application.stored().writeTo(path);
        case DEFLATED -> application.deflated().writeTo(path);
        case EXPLODED -> application.stored().writeDirectory(path);
      };
    }
  }

  @Parameter Packing packing;

  @ParameterizedTest
  @MethodSource("ferroloader.contract.ArchiveLayoutTest#layouts")
  void readsEveryLayout(Jar jar) throws Exception {
    compareNested(new Jar(), List.of(jar), p -> p.readLibrary().usedNativePath());
  }

  @Test
  void classesFolderComesFirstAndThenTheOrderOfTheIndex() throws Exception {
    compareNested(
        Fixtures.provider("classes").remove(JarFile.MANIFEST_NAME),
        Stream.of("one", "two", "three").map(Fixtures::provider).toList(),
        p -> p.readMarker("classes").load("one.Only", "three.Only", "no.Such").services());
  }

  @Test
  void eachJarHasItsOwnPackagesAndSeals() throws Exception {
    Jar sealed =
        library()
            .manifest("Implementation-Title: main", "", "Name: p/", "Sealed: true")
            .addClass("s.S", "sealed");
    Jar more = Fixtures.provider("more").addClass("p.More", "more").addClass("s.More", "more");
    compareNested(
        new Jar(),
        List.of(sealed, more),
        p -> p.readLibrary().load("p.More", "s.More", "s.S", "more.Only").packages());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Multi-Release: true", "Multi-Release: false"})
  void multiReleaseJarsServeTheirVersions(String manifest) throws Exception {
    compareNested(
        new Jar(),
        List.of(Fixtures.versioned(manifest)),
        p -> p.expect("p.Base", "base").readMarker().load("p.Since17", "p.Since21", "p.Since99"));
  }

  @ParameterizedTest
  @MethodSource("ferroloader.contract.SignedJarTest#variants")
  void signedJarsAreVerified(Jar jar) throws Exception {
    compareNested(new Jar(), List.of(jar), p -> p.readMarker().load("p.Other", "q.V"));
  }

  @Test
  void namesAreEscapedAndOpen() throws Exception {
    String[] names = {"a b.txt", "a+b.txt", "100%.txt", "a#b.txt", "a!/b.txt", "café.txt"};
    Jar jar = new Jar();
    Stream.of(names).forEach(name -> jar.add(name, name));
    compareNested(jar, List.of(jar), p -> p.resource(names));
  }

  @Test
  void urlsOpenFromTheirText() throws Exception {
    compareNested(
        marker("classes"),
        List.of(marker("nested")),
        p -> {
          List<URL> found = Collections.list(p.loader().getResources("r.txt"));
          for (URL url : found) {
            p.see("as it is", () -> p.read(url));
            p.see("from its text", () -> p.read(Probe.parse(url.toString())));
          }
          p.closeLoader().readMarker();
        });
  }

  private void compareNested(Jar classes, List<Jar> libraries, Scenario questions)
      throws Exception {
    // The index runs against both the order of the names and the order in the archive.
    Map<String, Jar> byName = new LinkedHashMap<>();
    libraries.forEach(jar -> byName.put("lib " + (9 - byName.size()) + ".jar", jar));
    BootJar application = new BootJar().classes(classes);
    new TreeMap<>(byName).forEach(application::library);
    application.index(byName.keySet().toArray(String[]::new));

    Scenario sideBySide =
        p -> {
          // As under java -jar, the application's own manifest is on the class path too.
          byte[] manifest = application.stored().entries().get(JarFile.MANIFEST_NAME);
          p.file("root/" + JarFile.MANIFEST_NAME, manifest);
          // Packed classes get a copy of it, for their packages.
          boolean isPacked = packing != Packing.EXPLODED;
          String own = isPacked ? "classes.jar" : "classes/";
          p.write(
              own,
              isPacked
                  ? new Jar().add(JarFile.MANIFEST_NAME, manifest).addAll("", classes)
                  : classes);
          List<String> places = new ArrayList<>(List.of(own, "root/"));
          for (String name : byName.keySet()) {
            p.write(name, byName.get(name));
            places.add(name);
          }
          questions.run(p.open(places.toArray()));
        };
    Scenario nested =
        p ->
            questions.run(
                p.use(
                    NativeClassLoader.builder()
                        .parent(ClassLoader.getPlatformClassLoader())
                        .addApplication(packing.write(application, p.path("app.jar")))
                        .build()));
    assertSameObservations(
        withoutUrls(observe(URLClassLoader.class, sideBySide)),
        withoutUrls(observe(NativeClassLoader.class, nested)));
  }

  private static List<String> withoutUrls(List<String> observations) {
    return observations.stream()
        .map(observation -> observation.replaceAll("<[^>]*>", "URL"))
        .toList();
  }
}
