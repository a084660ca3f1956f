package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Outcome;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Archives from real tools. A tool that is not installed skips its cases. */
class ToolMadeJarTest extends Contract {
  private static final String PYTHON =
      """
      import pathlib, sys, zipfile
      out = sys.stdout.buffer if sys.argv[1] == 'pipe' else '../lib.jar'
      with zipfile.ZipFile(out, 'w', zipfile.ZIP_DEFLATED) as archive:
          for path in sorted(pathlib.Path().rglob('*.*')):
              with archive.open(path.as_posix(), 'w', force_zip64=sys.argv[1] == 'zip64') as entry:
                  entry.write(path.read_bytes())
      """;

  private Path content;

  @BeforeEach
  void writeContent() throws IOException {
    content = library().writeDirectory(root.resolve("content"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cf", "cf0", "cfM"})
  void readsJarsFromTheJarTool(String options) throws Exception {
    String jar = root.resolve("lib.jar").toString();
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    assertEquals(0, tool.run(System.out, System.err, options, jar, "-C", content.toString(), "."));
    compareWrittenJar();
  }

  @ParameterizedTest
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs a POSIX shell")
  @ValueSource(
      strings = {
        "zip -r ../lib.jar .",
        "zip -r -0 -D -X ../lib.jar .",
        "zip -r -9 -fz ../lib.jar .",
        "zip -r - . | cat > ../lib.jar",
        "zip -r ../a.zip . && (echo '#!/bin/sh'; cat ../a.zip) > ../lib.jar && zip -A ../lib.jar",
        "zip -r ../lib.jar . && zip -d ../lib.jar r.txt && zip -g ../lib.jar r.txt"
      })
  void readsJarsFromInfoZip(String script) throws Exception {
    runWith("zip", script);
    compareWrittenJar();
  }

  @ParameterizedTest
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "needs a POSIX shell")
  @ValueSource(
      strings = {
        "python3 -m zipfile -c ../lib.jar *",
        "python3 ../pack.py zip64",
        "python3 ../pack.py pipe | cat > ../lib.jar",
        "python3 -m zipapp . -m a:b -p /usr/bin/python3 -o ../lib.jar"
      })
  void readsJarsFromPython(String script) throws Exception {
    Files.writeString(root.resolve("pack.py"), PYTHON);
    runWith("python3", script);
    compareWrittenJar();
  }

  @Test
  void readsEveryEntryOfAJarFromMavenCentral() throws Exception {
    URL junit = Test.class.getProtectionDomain().getCodeSource().getLocation();
    try (JarFile jar = new JarFile(new File(junit.toURI()))) {
      String[] names = jar.stream().map(JarEntry::getName).toArray(String[]::new);
      compare(p -> p.open(junit).load(Named.class.getName()).resource(names).usedNativePath());
    }
  }

  @Test
  void compiledCodeFindsItsInnerClassesResourcesAndPackageInfo() throws Exception {
    Jar application =
        Javac.compile(
                "@Deprecated package app;",
                """
                package app;
                import java.util.*;
                public class Main {
                  static class Inner { private int n = 7; }
                  public String toString() {
                    java.util.function.IntSupplier lambda = () -> new Inner().n;
                    return lambda.getAsInt() + " " + Main.class.getResource("text.properties")
                        + " " + Main.class.getResource("/app/../app/Main.class")
                        + " " + ResourceBundle.getBundle("app.text", Locale.ROOT).getString("k")
                        + " " + Main.class.getPackage().isAnnotationPresent(Deprecated.class);
                  }
                }
                """)
            .add("app/text.properties", "k=v");
    compare(
        p -> {
          for (String place : List.of("app/", "app.jar")) {
            p.write(place, application).open(place).load("app.Main", "app.Main$Inner");
          }
        });
  }

  private void runWith(String tool, String script) throws IOException {
    assumeTrue(shell("command -v " + tool).exitCode() == 0, tool + " is not installed");
    shell(script).assertSuccess();
  }

  private Outcome shell(String script) throws IOException {
    return Outcome.of(new ProcessBuilder("sh", "-c", script).directory(content.toFile()));
  }

  private void compareWrittenJar() throws Exception {
    compareLibrary(Files.readAllBytes(root.resolve("lib.jar")));
  }
}
