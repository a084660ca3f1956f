package ferroloader.contract;

import static ferroloader.support.Jar.marker;

import ferroloader.support.Jar;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestClassPathTest extends Contract {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "lib/x.jar ./lib/../lib/y.jar ../two.jar",
        "dir dir/ .",
        "links.jar dir/",
        "main.jar cycle.jar",
        "gone.jar gone/ lib/* ../junk.jar lib/y.jar",
        "lib/sp%20ace.jar lib/caf%C3%A9.jar lib/café.jar",
        "gone.jar gone.jar gone.jar gone.jar gone.jar gone.jar lib/x.jar\t gone.jar lib/y.jar",
        "jrt:/java.base/ file:lib/x.jar",
        "~/app/lib/x.jar file:~/app/lib/y.jar file://~/app/dir/",
        "jar:file:~/app/lib/x.jar!/ lib/y.jar",
        "lib//x.jar lib/x.jar lib/./x.jar lib/x.jar/",
        "../last.jar lib/x.jar",
        "  ",
        ""
      })
  void namesAreSearchedDepthFirstStraightAfterTheJar(String names) throws Exception {
    compare(
        p -> {
          String value = names.replace("~/", p.url("file:~/").getPath());
          writeDependencies(p)
              .write("app/main.jar", marker("main").manifest("Class-Path: " + value));
          readAll(p.open("app/main.jar", "last.jar"));
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "class-path: lib/x.jar\n",
        "Class-Path: lib/x.jar\r",
        "Manifest-Version: 1.0\r\nClass-Path: lib/x.jar",
        "Class-Path: lib/x.jar\n  lib/y.jar",
        "Class-Path: lib/\n x.j\r\n ar\n",
        "Class-Path: lib/x.jar\nClass-Path: lib/y.jar\n",
        "Manifest-Version: 1.0\n\nName: p/\nClass-Path: lib/x.jar\n",
        "X-Class-Path: lib/x.jar\n",
        "Comment: Class-Path: lib/x.jar\n"
      })
  void manifestSyntax(String manifest) throws Exception {
    Jar main = marker("main").add(JarFile.MANIFEST_NAME, manifest);
    compare(p -> readAll(writeDependencies(p).write("app/main.jar", main).open("app/main.jar")));
  }

  @Test
  void manifestsOwnNameMayBeInAnyCase() throws Exception {
    Jar main =
        marker("main")
            .add("meta-inf/manifest.mf", "Class-Path: lib/x.jar\nImplementation-Title: lower\n");
    compare(
        p -> {
          readAll(writeDependencies(p).write("app/main.jar", main).open("app/main.jar"));
          p.expect("dep.D", "lib/x.jar");
        });
  }

  @Test
  void firstMentionOfAJarDecidesItsPlace() throws Exception {
    compare(
        p -> {
          writeDependencies(p).open("app/lib/y.jar", "app/links.jar", "two.jar", "app/lib/x.jar");
          readAll(p.expect("dep.D", "lib/y.jar"));
        });
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "symbolic links need a privilege")
  void namesAreRelativeToALinkAndNotItsTarget() throws Exception {
    compare(p -> readAll(writeDependencies(p).link("link.jar", "app/links.jar").open("link.jar")));
  }

  @Test
  void longChainIsFollowedToItsEnd() throws Exception {
    compare(
        p -> {
          for (int i = 0; i < 200; i++) {
            p.write(i + ".jar", new Jar().manifest("Class-Path: " + (i + 1) + ".jar"));
          }
          p.write("200.jar", marker("end")).open("0.jar").readMarker("end");
        });
  }

  private static Probe writeDependencies(Probe p) throws IOException {
    for (String name :
        List.of("lib/x.jar", "lib/y.jar", "lib/sp ace.jar", "lib/café.jar", "dir/")) {
      p.write("app/" + name, marker(name).addClass("dep.D", name));
    }
    return p.providers("two", "last")
        .file("junk.jar", "junk")
        .write("app/links.jar", marker("links").manifest("Class-Path: lib/x.jar lib/y.jar"))
        .write("app/cycle.jar", marker("cycle").manifest("Class-Path: main.jar lib/x.jar"));
  }

  private static void readAll(Probe p) {
    p.readMarker().load("dep.D").searchPath();
  }
}
