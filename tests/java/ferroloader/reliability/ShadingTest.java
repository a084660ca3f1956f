package ferroloader.reliability;

import static ferroloader.support.Resources.bytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.BytecodeTools;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar after Maven's shade plugin has moved it to another package. */
@Tag("heavy")
class ShadingTest {
  private static final String SHADE =
      """
      import java.io.File;
      import java.util.*;
      import org.apache.maven.plugins.shade.*;
      import org.apache.maven.plugins.shade.relocation.SimpleRelocator;
      import org.apache.maven.plugins.shade.resource.ServicesResourceTransformer;

      public class Shade {
        public static void main(String[] arguments) throws Exception {
          ShadeRequest request = new ShadeRequest();
          request.setJars(new LinkedHashSet<>(List.of(new File(arguments[0]), new File(arguments[1]))));
          request.setUberJar(new File(".", arguments[2] + ".jar"));
          request.setRelocators(
              List.of(
                  new SimpleRelocator("ferroloader", arguments[2] + ".shaded.ferroloader", null, null),
                  new SimpleRelocator("application", arguments[2], null, null)));
          request.setFilters(List.of());
          request.setResourceTransformers(List.of(new ServicesResourceTransformer()));
          new DefaultShader().shade(request);
        }
      }
      """;

  private static final String APPLICATION =
      """
      package application;

      import ferroloader.NativeClassLoader;

      public class Main {
        public static void main(String[] others) throws Exception {
          var builder = NativeClassLoader.builder().add(java.nio.file.Path.of("a.jar"));
          try (var loader = builder.childFirst().build()) {
            if (others.length > 0) {
              var main = Class.forName(others[0]).getMethod("main", String[].class);
              main.invoke(null, (Object) new String[0]);
            }
            System.out.println(
                loader.getClass().getName()
                    + " " + loader.loadClass("p.A").getConstructor().newInstance()
                    + " " + loader.getResource("big.bin").openStream().readAllBytes().length
                    + " " + loader.explain("p.A").location().get().entry()
                    + " " + loader.listResources("r").size() + " " + loader.conflicts()
                    + " " + (loader.stats().bytesRead() > 0));
          }
        }
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void shadeTwoVersions() throws IOException {
    Loaders.markerWithBigResource("a").writeTo(folder.resolve("a.jar"));
    Javac.compile(APPLICATION).writeTo(folder.resolve("application.jar"));
    Path shade =
        Javac.compile(List.of(BytecodeTools.classPath()), SHADE).writeTo(folder.resolve("s.jar"));
    Jvm jvm = Jvm.current().directory(folder).classPath(BytecodeTools.classPath(shade));
    jvm.run("Shade", "application.jar", Jvm.productJar().toString(), "one").assertSuccess();
    jvm.run("Shade", "application.jar", anotherVersion().toString(), "two").assertSuccess();
  }

  /** The product with another number of the same length, in its classes and its library. */
  private static Path anotherVersion() throws IOException {
    // The compiler may keep a short text in pieces of four bytes.
    String start = System.getProperty("ferroloader.version").substring(0, 4);
    Jar other = new Jar();
    try (ZipFile jar = new ZipFile(Jvm.productJar().toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String content = new String(bytes(jar.getInputStream(entry)), ISO_8859_1);
        String changed = content.replace(start, "9" + start.substring(1));
        other.add(entry.getName(), changed.getBytes(ISO_8859_1));
      }
    }
    return other.writeTo(folder.resolve("another-version.jar"));
  }

  private static Jvm with(String... jars) {
    return Jvm.current()
        .directory(folder)
        .classPath(Stream.of(jars).map(folder::resolve).toArray(Path[]::new));
  }

  private static String reportOf(String name) {
    return name + ".shaded.ferroloader.NativeClassLoader a 1048576 p/A.class 1 [] true";
  }

  @Test
  void relocatedCopyWorks() throws IOException {
    assertEquals(List.of(reportOf("one")), with("one.jar").run("one.Main").assertSuccess().lines());
  }

  @Test
  void relocatedCopyKeepsTheNamesOfItsProperties() throws IOException {
    Outcome outcome = with("one.jar").options("-Dferroloader.library=gone.so").run("one.Main");
    assertNotEquals(0, outcome.exitCode());
    assertTrue(outcome.stderr().contains("-Dferroloader.library=gone.so"), outcome.stderr());
  }

  @Test
  void copiesOfDifferentVersionsWorkSideBySide() throws IOException {
    Outcome outcome = with("one.jar", "two.jar").run("one.Main", "two.Main");
    assertEquals(List.of(reportOf("two"), reportOf("one")), outcome.assertSuccess().lines());
  }

  @Test
  void relocatedCopyWorksBesideAPlainOneOfAnotherVersion() throws IOException {
    Jvm jvm = with(Jvm.productJar().toString(), "application.jar", "two.jar");
    assertEquals(
        List.of(reportOf("two"), reportOf("").replace(".shaded.", "")),
        jvm.run("application.Main", "two.Main").assertSuccess().lines());
  }
}
