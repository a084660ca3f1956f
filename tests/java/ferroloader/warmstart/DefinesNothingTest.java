package ferroloader.warmstart;

import static ferroloader.support.ClassFiles.tagOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Each way in which a program would notice a class that was defined before it asked. */
class DefinesNothingTest extends Profiles {
  @Test
  void transformerAddedInMainSeesEveryClassOnEveryRun() throws IOException {
    String main =
        """
        import java.lang.instrument.*;

        public class Main implements ClassFileTransformer {
          static Instrumentation instrumentation;

          public static void premain(String options, Instrumentation given) {
            instrumentation = given;
          }

          public byte[] transform(ClassLoader loader, String name, Class<?> redefined,
              java.security.ProtectionDomain domain, byte[] bytes) {
            if (name.equals("p/A")) {
              System.out.println("woven");
            }
            return null;
          }

          public static void main(String[] paths) throws Exception {
            var builder = ferroloader.NativeClassLoader.builder().add(java.nio.file.Path.of(paths[0]));
            try (var loader = builder.profile(java.nio.file.Path.of(paths[1])).build()) {
              loader.loadClass("p.First");
              Thread.sleep(300);
              instrumentation.addTransformer(new Main());
              loader.loadClass("p.A");
            }
          }
        }
        """;
    Path host =
        Javac.compile(main).manifest("Premain-Class: Main").writeTo(folder.resolve("h.jar"));
    Path jar = jarOf("a.jar", "p.First", "p.A");
    Jvm jvm = Jvm.current().options("-javaagent:" + host).classPath(host, Jvm.productJar());
    for (int run = 0; run < 2; run++) {
      assertEquals(
          List.of("woven"), jvm.run("Main", "" + jar, "" + profile).assertSuccess().lines());
      assertEquals(List.of(HEADER, "p.First", "p.A"), Files.readAllLines(profile));
    }
  }

  @Test
  void hostLoadsItsOwnCopyOfATypeThatAnUnusedPluginClassNames() throws Exception {
    Jar host =
        Javac.compile(
            "package api; public class Type {}",
            "package api; public class Base { public void take(Type type) {} }",
            "package p; public class A extends api.Base { public void take(api.Type type) {} }");
    Path plugin =
        new Jar()
            .addAll("", host)
            .remove("api/Base.class")
            .addClass("First", "")
            .writeTo(folder.resolve("p.jar"));
    writeProfile("api.Type", "p.A");

    try (var parent = LoaderKind.JDK.on(host.writeTo(folder.resolve("host.jar")));
        var loader = builder(plugin).parent(parent).childFirst().build()) {
      loader.loadClass("First");
      letItReadAhead();
      assertSame(parent, Class.forName("api.Type", true, parent).getClassLoader());
      assertEquals(1, loader.stats().classesFound());
    }
  }

  @Test
  void jarThatTheParentGainsLaterWins() throws Exception {
    writeProfile("p.A");
    try (var parent = new Subclass(NativeClassLoader.builder());
        var loader = builder(jarOf("own.jar", "First", "p.A")).parent(parent).build()) {
      loader.loadClass("First");
      letItReadAhead();
      parent.add(jarOf("parent.jar", "p.A"));
      assertEquals("parent.jar", tagOf(loader.loadClass("p.A")));
    }
  }

  @Test
  void lookupDefinesAListedClass() throws Exception {
    writeProfile("p.First", "p.A");
    try (var loader = open(jarOf("a.jar", "p.First", "p.A"))) {
      Lookup lookup =
          MethodHandles.privateLookupIn(loader.loadClass("p.First"), MethodHandles.lookup());
      letItReadAhead();
      assertEquals("generated", tagOf(lookup.defineClass(ClassFiles.of("p.A", "generated"))));
    }
  }

  @Test
  void metaspaceThatHoldsTheClassesInUseIsEnough() throws IOException {
    String[] names = names("p.C", 20_000);
    writeProfile(names);
    Jvm.current()
        .options("-XX:MaxMetaspaceSize=12m", "-XX:+ExitOnOutOfMemoryError")
        .runMain(UsingOneClass.class, jarOf("a.jar", names), profile)
        .assertSuccess();
  }

  static final class UsingOneClass {
    public static void main(String[] paths) throws Exception {
      LoaderBuilder builder = NativeClassLoader.builder().add(Path.of(paths[0]));
      NativeClassLoader loader = builder.profile(Path.of(paths[1])).build();
      loader.loadClass("p.C100");
      Thread.sleep(500);
      assertEquals(1, loader.stats().classesFound());
    }
  }

  @Test
  void parentIsNotAskedAndNothingIsLeftToFindAfterClose() throws Exception {
    List<String> asked = new CopyOnWriteArrayList<>();
    ClassLoader spy =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            asked.add(name);
            return super.findClass(name);
          }
        };
    writeProfile("p.A");
    NativeClassLoader loader = builder(jarOf("a.jar", "First", "p.A")).parent(spy).build();
    loader.loadClass("First");
    letItReadAhead();
    loader.close();

    assertFalse(asked.contains("p.A"));
    assertNull(loader.getDefinedPackage("p"));
    assertThrows(ClassNotFoundException.class, () -> loader.loadClass("p.A"));
  }
}
