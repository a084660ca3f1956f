package ferroloader.applications;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Resources;
import ferroloader.support.Signer;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A small application that prints all that it can see of its loader, packed by each generation of
 * Spring Boot's tools together with that generation's Spring.
 */
enum BootProbe {
  V2_7("2.7"),
  V3_1("3.1"),
  V3_5("3.5"),
  V3_5_CLASSIC("3.5", "--classic"),
  V4("4");

  private static final String SOURCE =
      """
      package app;
      import java.io.*;
      import java.net.*;
      import java.util.*;
      import java.util.concurrent.Callable;
      import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
      public class Main {
        static final URLClassLoader LOADER = (URLClassLoader) Main.class.getClassLoader();
        static void see(String label, Callable<?> question) {
          Object answer;
          try {
            answer = question.call();
          } catch (Exception | LinkageError e) {
            answer = e.getClass();
          }
          System.out.println(label + ": " + answer);
        }
        static String text(InputStream stream) throws IOException {
          try (stream) {
            return stream == null ? null : new String(stream.readAllBytes()).lines().findFirst().orElse("");
          }
        }
        static String describe(Class<?> type) throws Exception {
          Package in = type.getPackage();
          return type.getConstructor().newInstance() + " from " + type.getProtectionDomain().getCodeSource().getLocation()
              + " signed " + (type.getSigners() != null) + " version " + in.getImplementationVersion()
              + " sealed " + in.isSealed() + " own " + (type.getClassLoader() == LOADER);
        }
        static void describe(URL url) {
          see(url + " holds", () -> text(url.openStream()));
          see(url + " rebuilt", () -> text(url.toURI().toURL().openStream()) + url.toURI().toURL().equals(url));
          see(url + " is in", () -> url.openConnection() instanceof JarURLConnection jar
              ? jar.getJarFile().getName() + " as " + jar.getEntryName() + " among " + jar.getJarFile().size()
              : "a folder");
        }
        public String toString() { return "main"; }
        public static void main(String[] args) throws Exception {
          see("loader", () -> LOADER.getClass().getName());
          see("arguments", () -> List.of(args));
          if (List.of(args).contains("fail")) {
            throw new IllegalStateException("as asked");
          }
          see("name", LOADER::getName);
          see("context", () -> Thread.currentThread().getContextClassLoader() == LOADER);
          see("parent", () -> LOADER.getParent() == ClassLoader.getSystemClassLoader());
          see("URLs", () -> List.of(LOADER.getURLs()));
          see("class path", () -> System.getProperty("java.class.path"));
          see("handlers", () -> System.getProperty("java.protocol.handler.pkgs"));
          see("launcher's signers", () -> Class.forName("org.springframework.boot.loader.jarmode.JarMode", false,
              LOADER.getParent()).getSigners().length);
          for (String name : List.of("app.Main", "plain.A", "bare.A", "versioned.A", "signed.A", "signed.Changed",
              "sealed.A", "sealed.Intruder", "early.Own", "early.A", "outside.A", "unlisted.A", "no.Such")) {
            see(name, () -> describe(LOADER.loadClass(name)));
          }
          for (String name : List.of("r.txt", "data/a b+%.txt", "v.txt", "META-INF/root.txt", "gone.txt",
              "odd/\\u00e9#?.txt")) {
            see("first " + name, () -> LOADER.getResource(name));
            see("stream " + name, () -> text(LOADER.getResourceAsStream(name)));
            Collections.list(LOADER.getResources(name)).forEach(Main::describe);
          }
          for (String name : List.of("", "data", "data/", "META-INF/MANIFEST.MF")) {
            see("all " + name, () -> Collections.list(LOADER.getResources(name)));
          }
          see("slash", () -> Collections.list(LOADER.getResources("/r.txt")) + text(LOADER.getResourceAsStream("/r.txt")));
          see("services", () -> ServiceLoader.load(Runnable.class).stream().map(p -> p.type().getName()).toList());
          see("scanned", () -> Arrays.stream(new PathMatchingResourcePatternResolver().getResources("classpath*:data/*"))
              .map(Object::toString).toList());
        }
      }
      """;

  private static Jar program;
  private static Map<String, Jar> libraries;

  private final String generation;
  private final List<String> options;
  private ClassLoader tools;

  BootProbe(String generation, String... options) {
    this.generation = generation;
    this.options = List.of(options);
  }

  /** The full name of a class such as {@code JarLauncher}. */
  String launcher(String name) {
    return "org.springframework.boot.loader." + (compareTo(V3_5) < 0 ? "" : "launch.") + name;
  }

  /** Writes the fat jar, with {@code BootPacker}'s options. */
  Path pack(Path fatJar, String... more) throws IOException, ReflectiveOperationException {
    List<Path> classPath = RealApplications.classPath("packer-" + generation);
    if (program == null) {
      program = program(classPath);
      libraries = libraries();
    }
    if (tools == null) {
      tools =
          new URLClassLoader(
              Resources.urls(classPath.toArray(Path[]::new)), ClassLoader.getPlatformClassLoader());
    }
    Path parts = Files.createDirectory(fatJar.resolveSibling("parts"));
    List<String> words = new ArrayList<>(options);
    words.addAll(List.of(more));
    words.add(fatJar.toString());
    words.add(program.writeTo(parts.resolve("program.jar")).toString());
    for (Map.Entry<String, Jar> library : libraries.entrySet()) {
      words.add(library.getValue().writeTo(parts.resolve(library.getKey())).toString());
    }
    classPath.stream()
        .filter(
            jar -> jar.getFileName().toString().matches("(spring-(core|jcl)|commons-logging)-.*"))
        .forEach(jar -> words.add(jar.toString()));
    tools
        .loadClass("drivers.BootPacker")
        .getMethod("main", String[].class)
        .invoke(null, (Object) words.toArray(String[]::new));
    return fatJar;
  }

  private static Jar program(List<Path> classPath) throws IOException {
    return holding("classes")
        .manifest("Implementation-Version: 7", "Class-Path: outside.jar")
        .addAll("", Javac.compile(classPath, SOURCE))
        .addClass("early.Own", "own")
        .add("META-INF/root.txt", "root")
        .withDirectories();
  }

  private static Map<String, Jar> libraries() throws IOException {
    Map<String, Jar> jars = new TreeMap<>();
    jars.put(
        "plain.jar",
        holding("plain")
            .manifest("Implementation-Version: 8", "Class-Path: ../../unlisted.jar")
            .addClass("plain.A", "plain")
            .addClass("sealed.Intruder", "intruder")
            .add("META-INF/services/java.lang.Runnable", "plain.A"));
    jars.put("bare+1.jar", holding("bare").addClass("bare.A", "without a manifest"));
    jars.put(
        "sealed.jar",
        new Jar().manifest("Sealed: true").addClass("sealed.A", "a").addClass("early.A", "a"));
    jars.values().forEach(Jar::withDirectories);
    // Without directories, whose names a multi-release jar resolves otherwise in the JDK.
    jars.put(
        "versioned.jar",
        new Jar()
            .manifest("Multi-Release: true")
            .addClass("versioned.A", "base")
            .add("v.txt", "base")
            .addVersion(11, new Jar().addClass("versioned.A", "11").add("v.txt", "11"))
            .addVersion(99, new Jar().addClass("versioned.A", "99")));
    Jar unsigned = new Jar().addClass("signed.A", "signed").addClass("signed.Changed", "signed");
    jars.put(
        "signed.jar",
        Signer.FIRST.sign(unsigned.withDirectories()).addClass("signed.Changed", "changed"));
    return jars;
  }

  private static Jar holding(String text) {
    return new Jar().add("r.txt", text).add("data/a b+%.txt", text).add("odd/é#?.txt", text);
  }
}
