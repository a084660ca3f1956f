package ferroloader.launching;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import ferroloader.support.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The engine stands in for the class path of the JDK's own loaders, or changes nothing. */
class EngineTest extends Launches {
  static final List<String> ALL_SERVED = Collections.nCopies(5, "served: true");

  private static final List<String> NONE_SERVED = Collections.nCopies(5, "served: false");
  private static final String[] COMMAND = {"-cp", "app.jar", "app.Main"};

  /** Says for each kind of loader whether the engine serves it. */
  static Jar standIns() throws IOException {
    return program(
        """
        ClassLoader application = Main.class.getClassLoader();
        java.net.URL[] urls = {Main.class.getProtectionDomain().getCodeSource().getLocation()};
        for (ClassLoader loader :
            List.of(
                application,
                new java.net.URLClassLoader(urls, null),
                new java.net.URLClassLoader("named", urls, null, protocol -> null),
                new java.net.URLClassLoader(urls, null) {},
                java.net.URLClassLoader.newInstance(urls, null))) {
          if (loader.loadClass("app.Main").getClassLoader() != loader) {
            throw new AssertionError(loader);
          }
          var field =
              (loader == application ? loader.getClass().getSuperclass() : java.net.URLClassLoader.class)
                  .getDeclaredField("ucp");
          field.setAccessible(true);
          System.out.println("served: " + field.get(loader).getClass().getName().contains("Ferroloader"));
        }
        """);
  }

  static Jvm openLoaders(Jvm jvm) {
    return jvm.options(
        "--add-opens=java.base/java.net=ALL-UNNAMED",
        "--add-opens=java.base/jdk.internal.loader=ALL-UNNAMED");
  }

  @ParameterizedTest
  @EnumSource
  void servesTheApplicationLoaderAndEveryUrlClassLoaderSilently(Way way) throws IOException {
    standIns().writeTo(folder.resolve("app.jar"));

    Outcome outcome = way.run(openLoaders(jvm()), COMMAND).assertSuccess();

    assertEquals(ALL_SERVED, outcome.lines());
    assertEquals("", outcome.stderr());
  }

  @Test
  void mayBeStartedTwice() throws IOException {
    standIns().writeTo(folder.resolve("app.jar"));
    setup = jvm -> openLoaders(jvm).options("-javaagent:" + Jvm.productJar());

    for (Way way : Way.values()) {
      assertEquals(ALL_SERVED, way.run(jvm(), COMMAND).assertSuccess().lines(), way.name());
    }
  }

  @ParameterizedTest
  @EnumSource
  void onAnUnknownJdkChangesNothingAndWarnsOnceOrFailsIfRequired(Way way) throws IOException {
    standIns().writeTo(folder.resolve("app.jar"));
    Jar patch = new Jar();
    for (String name : List.of("java/net/URLClassLoader", "jdk/internal/loader/URLClassPath")) {
      byte[] original = Resources.bytes(Object.class.getResourceAsStream("/" + name + ".class"));
      String renamed = new String(original, ISO_8859_1).replace("closeLoaders", "closeSources");
      patch.add(name + ".class", renamed.getBytes(ISO_8859_1));
    }
    patch.writeDirectory(folder.resolve("patch"));
    setup = jvm -> openLoaders(jvm).options("--patch-module=java.base=patch");

    Outcome warned = way.run(jvm().allowFallback(), COMMAND).assertSuccess();
    Outcome refused = way.run(jvm(), COMMAND);

    assertEquals(NONE_SERVED, warned.lines());
    assertEquals(1, warned.stderr().lines().count(), warned.stderr());
    assertNotEquals(0, refused.exitCode());
    assertEquals(List.of(), refused.lines().stream().filter(NONE_SERVED::contains).toList());
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVA_AGENT", "NATIVE_AGENT"})
  @EnabledForJreRange(maxVersion = 23, disabledReason = "Java 24 has no security manager")
  void underASecurityManagerAnAgentStandsAside(Way way) throws IOException {
    program("System.out.print(System.getSecurityManager() != null);")
        .writeTo(folder.resolve("app.jar"));

    Outcome outcome = way.run(jvm().allowFallback().options("-Djava.security.manager"), COMMAND);

    assertEquals("true", outcome.assertSuccess().stdout());
    assertContains("running without Ferroloader", outcome.stderr());
  }

  @Test
  void agentsServeAModuleAndASourceFile() throws IOException {
    standIns().writeTo(folder.resolve("app.jar"));
    Files.writeString(
        folder.resolve("Script.java"),
        "class Script { public static void main(String[] a) throws Throwable { app.Main.main(a); }"
            + " }");
    program(
            "System.out.print(Main.class.getModule() + \" \" +"
                + " Main.class.getResource(\"Main.class\"));")
        .writeTo(folder.resolve("named.jar"));
    List<Way> agents = List.of(Way.JAVA_AGENT, Way.NATIVE_AGENT);

    assertSameAsJava(agents, "-p", "named.jar", "-m", "named/app.Main").assertSuccess();
    for (Way agent : agents) {
      assertEquals(
          ALL_SERVED, agent.run(openLoaders(jvm()), "-cp", "app.jar", "Script.java").lines());
    }
  }

  @Test
  void withoutTheNativeLibraryTheProgramStillRuns() throws IOException {
    program("System.out.print(List.of(args) + System.getProperty(\"kept\")); System.exit(7);")
        .writeTo(folder.resolve("app.jar"));
    Jar bare = read(Jvm.productJar());
    List.copyOf(bare.entries().keySet()).stream()
        .filter(name -> name.matches(".*\\.(so|dylib|dll)"))
        .forEach(bare::remove);
    bare.writeTo(folder.resolve("bare.jar"));
    setup = jvm -> jvm.allowFallback().options("-Dkept=two words");

    for (Outcome outcome :
        List.of(
            java("-jar", "bare.jar", "-cp", "app.jar", "app.Main", "a b", ""),
            java("-javaagent:bare.jar", "-cp", "app.jar", "app.Main", "a b", ""))) {
      assertEquals(7, outcome.exitCode(), outcome.stderr());
      assertEquals("[a b, ]two words", outcome.stdout());
      assertContains("native library", outcome.stderr());
    }
  }

  @Test
  void programKeepsTheCopyOfTheProductThatItBundles() throws IOException {
    Files.copy(Jvm.productJar(), folder.resolve("bundled.jar"));
    Jar.marker("plugin").writeTo(folder.resolve("plugin.jar"));
    program(
            """
            try (var loader = ferroloader.NativeClassLoader.builder().add(java.nio.file.Path.of("plugin.jar")).build()) {
              System.out.println(loader.loadClass("p.A").getConstructor().newInstance());
              System.out.println(loader.stats().bytesRead() > 0);
              System.out.println(loader.getClass().getProtectionDomain().getCodeSource().getLocation());
            }
            """)
        .writeTo(folder.resolve("app.jar"));
    setup = jvm -> jvm.options("--enable-native-access=ALL-UNNAMED");

    assertSameAsJava(EVERY_WAY, "-cp", "app.jar" + File.pathSeparator + "bundled.jar", "app.Main")
        .assertSuccess();
  }

  @Test
  void programMayBundleAVersionThatHasNothingInCommonButNames() throws IOException {
    String entryPoint = "ferroloader/launch/";
    Jar other =
        program(
            "System.out.print(Class.forName(\"ferroloader.NativeClassLoader\").getConstructor().newInstance());");
    read(Jvm.productJar()).entries().keySet().stream()
        .filter(name -> name.matches("ferroloader/.*\\.class") && !name.startsWith(entryPoint))
        .forEach(name -> other.addClass(name.replace(".class", "").replace('/', '.'), "other"));
    other.writeTo(folder.resolve("app.jar"));

    assertEquals("other", assertSameAsJava(EVERY_WAY, COMMAND).stdout());
  }

  @Test
  void nativeAgentKeepsAnArchiveInUse() throws IOException {
    boolean isAot = Runtime.version().feature() >= 25;
    Jar.marker("plugin").writeTo(folder.resolve("plugin.jar"));
    program(
            """
            java.net.URL[] urls = {new File("plugin.jar").toURI().toURL()};
            System.out.println(new java.net.URLClassLoader(urls).loadClass("p.A").getConstructor().newInstance());
            """)
        .writeTo(folder.resolve("app.jar"));
    jvm()
        .options((isAot ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=") + "archive")
        .run(COMMAND)
        .assertSuccess();
    Jvm reading =
        jvm()
            .options((isAot ? "-XX:AOTCache=" : "-XX:SharedArchiveFile=") + "archive")
            .options("-Xlog:class+load:file=loaded.log");

    assertEquals(reading.run(COMMAND).assertSuccess(), Way.NATIVE_AGENT.run(reading, COMMAND));

    String loaded = Files.readString(folder.resolve("loaded.log"));
    assertContains("Ferroloader", loaded);
    assertContains(" app.Main source: shared objects file", loaded);
    assertContains(" p.A source: shared objects file", loaded);
  }

  /** After any redefinition, each class from an archive costs the JVM more. */
  @Test
  void nativeAgentRedefinesNoClass() throws IOException {
    standIns().writeTo(folder.resolve("app.jar"));
    Jvm logging = openLoaders(jvm()).options("-Xlog:redefine+class+load:file=redefined.log");

    assertEquals(ALL_SERVED, Way.NATIVE_AGENT.run(logging, COMMAND).assertSuccess().lines());
    assertEquals("", Files.readString(folder.resolve("redefined.log")));

    Way.JAVA_AGENT.run(logging, COMMAND).assertSuccess();
    assertContains("java.net.URLClassLoader", Files.readString(folder.resolve("redefined.log")));
  }

  @ParameterizedTest
  @EnumSource
  void staysInPlaceWhenAnotherAgentRetransformsUrlClassLoader(Way way) throws IOException {
    Javac.compile(
            """
            import java.lang.instrument.*;
            public class App implements ClassFileTransformer {
              public static void agentmain(String options, Instrumentation tool) throws Exception {
                tool.addTransformer(new App(), true);
                tool.retransformClasses(java.net.URLClassLoader.class);
              }
            }
            """)
        .manifest(
            "Main-Class: app.Main",
            "Class-Path: app.jar",
            "Launcher-Agent-Class: App",
            "Can-Retransform-Classes: true")
        .writeTo(folder.resolve("agent.jar"));
    standIns().writeTo(folder.resolve("app.jar"));

    assertEquals(
        ALL_SERVED, way.run(openLoaders(jvm()), "-jar", "agent.jar").assertSuccess().lines());
  }

  @Test
  void archiveThatWasWrittenUnderTheLauncherHasTheJdksOwnUrlClassLoader() throws IOException {
    Path app = standIns().writeTo(folder.resolve("app.jar"));
    Way.LAUNCHER
        .run(openLoaders(jvm()).options("-XX:ArchiveClassesAtExit=archive"), COMMAND)
        .assertSuccess();

    Outcome plain =
        openLoaders(jvm())
            .options("-Xshare:on", "-XX:SharedArchiveFile=archive", "-Xlog:disable")
            .run("-cp", Jvm.join(List.of(Jvm.productJar(), app)), "app.Main");
    assertEquals(NONE_SERVED, plain.assertSuccess().lines());
  }

  @Test
  void nativeAgentNeedsOnlyItsFolder() throws IOException {
    standIns().writeTo(folder.resolve("app.jar"));
    Path copy = Files.copy(Jvm.productJar(), folder.resolve("copy.jar"));
    String flag = java("-jar", "copy.jar", "--agent", "new folder/agent").assertSuccess().stdout();
    Files.delete(copy);
    Jvm elsewhere = openLoaders(Jvm.current()).options(flag.strip());

    Outcome outcome = elsewhere.classPath(folder.resolve("app.jar")).run("app.Main");

    assertEquals(ALL_SERVED, outcome.assertSuccess().lines());
  }
}
