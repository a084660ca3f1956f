package ferroloader.shipping;

import static ferroloader.shipping.Example.assertRan;
import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.BootJar;
import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import ferroloader.support.Resources;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library loads wherever an application's build puts our jar. */
class RepackagingTest {
  @TempDir Path folder;

  @Test
  void nestedInASpringBootJar() throws IOException {
    Jar bootLoader = Product.read(Path.of(System.getProperty("boot.loader")));
    Jar application =
        new BootJar()
            .startClass(Example.MAIN)
            .classes(exampleClass())
            .library("ferroloader.jar", Product.jar())
            .stored()
            .addAll("", bootLoader.remove(JarFile.MANIFEST_NAME));

    // Boot's loader defines the example, so only the first two lines are the usual ones.
    assertEquals("hello world", runJar(application).assertSuccess().lines().get(0));
  }

  @Test
  void shadedIntoTheApplicationsJar() throws IOException {
    Jar shaded =
        Product.jar()
            .remove("module-info.class")
            .remove(JarFile.MANIFEST_NAME)
            .addAll("", exampleClass())
            .manifest("Main-Class: " + Example.MAIN);

    assertRan(runJar(shaded));
  }

  @Test
  void onTheModulePath() throws IOException {
    assertRan(Example.runWithModule(Jvm.current()));
  }

  @Test
  void requiredByAModuleThatHasNoOtherDependency() throws IOException {
    Path descriptor =
        Files.writeString(
            folder.resolve("module-info.java"), "module app { requires ferroloader; }");
    Path main =
        Files.writeString(
            folder.resolve("Main.java"),
            """
            package app;

            public class Main {
              public static void main(String[] args) throws Exception {
                var loader = ferroloader.NativeClassLoader.builder().parent(null).build();
                System.out.println(loader.conflicts());
              }
            }
            """);
    Path module = folder.resolve("app");
    ProcessBuilder javac =
        new ProcessBuilder(Jvm.current().tool("javac"), "-Xlint:all", "-Werror", "-p");
    Stream.of(Jvm.productJar(), "-d", module, descriptor, main)
        .forEach(word -> javac.command().add(word.toString()));
    Outcome.of(javac).assertSuccess();

    String modules = Jvm.join(List.of(Jvm.productJar(), module));
    Outcome outcome = Jvm.current().run("-p", modules, "-m", "app/app.Main");

    assertEquals(List.of("[]"), outcome.assertSuccess().lines());
  }

  @Test
  void linkedIntoARuntimeImage() throws IOException {
    Path image = folder.resolve("image");
    String jlink = Jvm.current().tool("jlink");
    String modules = "--module-path=" + Jvm.productJar();
    Outcome.of(new ProcessBuilder(jlink, modules, "--add-modules=ferroloader", "--output=" + image))
        .assertSuccess();

    String java = image.resolve("bin/java").toString();
    String loader = "--class-path=" + Example.LOADER;
    assertRan(Outcome.of(new ProcessBuilder(java, Example.CLASSES_OPTION, loader, Example.MAIN)));
  }

  @Test
  void explodedIntoAFolder() throws IOException {
    assertRan(Example.run(Jvm.current(), Product.jar().writeDirectory(folder)));
  }

  @Test
  void underANameThatAUrlMustEscape() throws IOException {
    Path jar = Files.copy(Jvm.productJar(), folder.resolve("100% a+b #1.jar"));

    assertRan(Example.run(Jvm.current(), jar));
  }

  @Test
  void twiceInOneJvm() throws IOException {
    Outcome outcome =
        Jvm.current()
            .options(Example.CLASSES_OPTION)
            .runMain(TwoCopies.class, Jvm.productJar(), Example.LOADER);

    assertEquals(2, outcome.assertSuccess().lines().stream().filter("hello world"::equals).count());
  }

  /**
   * Runs the example in two loaders, each with the product to itself, as a servlet container does.
   */
  static final class TwoCopies {
    public static void main(String[] args) throws Exception {
      URL[] urls = Resources.urls(Path.of(args[0]), Path.of(args[1]));
      try (URLClassLoader first = new URLClassLoader(urls, null);
          URLClassLoader second = new URLClassLoader(urls, null)) {
        for (ClassLoader copy : new ClassLoader[] {first, second}) {
          copy.loadClass(Example.MAIN)
              .getMethod("main", String[].class)
              .invoke(null, (Object) args);
        }
      }
    }
  }

  private static Jar exampleClass() throws IOException {
    String name = Example.MAIN + ".class";
    return new Jar().add(name, Files.readAllBytes(Example.LOADER.resolve(name)));
  }

  private Outcome runJar(Jar application) throws IOException {
    Path jar = application.writeTo(folder.resolve("application.jar"));
    return Jvm.current().options(Example.CLASSES_OPTION).run("-jar", jar.toString());
  }
}
