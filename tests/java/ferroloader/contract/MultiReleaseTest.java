package ferroloader.contract;

import static ferroloader.support.Jar.marker;

import ferroloader.support.Jar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MultiReleaseTest extends Contract {
  private static final String ENABLED = "Multi-Release: true";

  @ParameterizedTest
  @ValueSource(
      strings = {
        ENABLED,
        "MULTI-RELEASE: TRUE",
        "Multi-Release: false",
        "Multi-Release: true ",
        "Multi-Release: true\nMulti-Release: false",
        "\nName: p/\nMulti-Release: true",
        "Created-By: nothing"
      })
  void manifestDecidesWhetherTheHighestUsableVersionWins(String manifest) throws Exception {
    Jar jar = Fixtures.versioned(manifest);
    compare(
        p -> {
          p.write("a.jar", jar).open("a.jar").readMarker().usedNativePath();
          p.load("p.Base", "p.Since9", "p.Since17", "p.Since18", "p.Since25", "p.Since99");
        });
  }

  @Test
  void metaInfIsNotVersioned() throws Exception {
    Jar jar =
        Fixtures.versioned(ENABLED)
            .add("META-INF/x.txt", "base")
            .add(Fixtures.SERVICES, "p.Base")
            .addVersion(9, new Jar().add("META-INF/x.txt", "9").add(Fixtures.SERVICES, "p.Since9"));
    compare(
        p -> {
          p.write("a.jar", jar).open("a.jar").services();
          p.resource("META-INF/x.txt", "META-INF/versions/99/r.txt", "META-INF/versions/9/r.txt");
        });
  }

  @Test
  void urlAndConnectionNameTheRealEntry() throws Exception {
    Jar jar = Fixtures.versioned(ENABLED).addVersion(9, new Jar().add("only/a b.txt", "9"));
    compare(
        p -> {
          p.write("a.jar", jar).fixTimes().open("a.jar").resource("only/a b.txt");
          p.connection("r.txt", "p/Base.class", "only/a b.txt");
        });
  }

  @Test
  void versionsApplyThroughAJarUrl() throws Exception {
    Jar jar = Fixtures.versioned(ENABLED);
    compare(p -> p.write("a.jar", jar).open("jar:file:~/a.jar!/").readMarker());
  }

  @ParameterizedTest
  @ValueSource(strings = {"7", "8", "09", "0", "-9", "+9", "9.0", "x", "4294967305"})
  void oddVersionFolders(String version) throws Exception {
    Jar jar =
        marker("base")
            .manifest(ENABLED)
            .addAll("META-INF/versions/" + version + "/", marker("odd"));
    compare(p -> p.write("a.jar", jar).open("a.jar").readMarker());
  }

  @Test
  void earlierJarBeatsAHigherVersionInALaterOne() throws Exception {
    compare(
        p -> {
          p.providers("one").write("a.jar", Fixtures.versioned(ENABLED));
          p.open("one.jar", "a.jar").readMarker("one").expect("p.Since17", "v17");
        });
  }
}
