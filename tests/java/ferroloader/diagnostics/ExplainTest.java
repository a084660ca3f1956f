package ferroloader.diagnostics;

import static ferroloader.support.Resources.urls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.Explanation;
import ferroloader.LoaderBuilder;
import ferroloader.Location;
import ferroloader.NativeClassLoader;
import ferroloader.support.BootJar;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who supplies a class that the host and the plugin both have. */
class ExplainTest {
  @TempDir Path folder;
  private Path hostJar;
  private Path pluginJar;
  private URLClassLoader host;

  @BeforeEach
  void writeJars() throws IOException {
    hostJar = new Jar().addClass("p.A", "host").addClass("p.Host", "").writeTo(in("host a+b%.jar"));
    pluginJar = new Jar().addClass("p.A", "plugin").writeTo(in("plugin.jar"));
    URL[] urls = {hostJar.toUri().toURL()};
    host = new URLClassLoader("host", urls, ClassLoader.getSystemClassLoader());
  }

  @AfterEach
  void closeHost() throws IOException {
    host.close();
  }

  @Test
  void theChainRunsFromBootstrapDownToTheLoader() throws IOException {
    try (NativeClassLoader loader = plugin().build()) {
      assertEquals(
          List.of("bootstrap", "platform", "app", nameOf(host), nameOf(loader)),
          loader.explain("p.A").chain());
    }
  }

  @Test
  void parentFirstTheHostHidesThePlugin() throws Exception {
    assertSupplies(plugin(), hostJar, pluginJar);
  }

  @Test
  void childFirstThePluginHidesTheHost() throws Exception {
    assertSupplies(plugin().childFirst(), pluginJar, hostJar);
  }

  @Test
  void anIsolatedPluginHidesNothingOfTheHost() throws Exception {
    assertSupplies(plugin().isolated(), pluginJar);
  }

  @Test
  void theHostSuppliesSharedPackagesInEitherMode() throws Exception {
    assertSupplies(plugin().childFirst().share("p"), hostJar, pluginJar);
    assertSupplies(plugin().isolated().share("p"), hostJar, pluginJar);
  }

  @Test
  void childFirstFallsBackOnTheHost() throws IOException {
    try (NativeClassLoader loader = plugin().childFirst().build()) {
      assertEquals(Optional.of(nameOf(host)), loader.explain("p.Host").supplier());
    }
  }

  @Test
  void laterCopiesOnTheOwnClassPathAreHiddenInOrder() throws Exception {
    Path classes = new Jar().addClass("p.A", "classes").writeDirectory(in("classes"));
    assertSupplies(plugin().childFirst().add(classes), pluginJar, classes, hostJar);
  }

  @Test
  void theJdkSuppliesItsClassesInEveryMode() throws IOException {
    Path impostor = new Jar().addClass("java.lang.String", "").writeTo(in("impostor.jar"));
    for (LoaderBuilder mode : List.of(plugin(), plugin().childFirst(), plugin().isolated())) {
      try (NativeClassLoader loader = mode.add(impostor).build()) {
        Explanation string = loader.explain("java.lang.String");
        assertEquals(Optional.of("bootstrap"), string.supplier());
        assertEquals("jrt:/java.base", string.location().orElseThrow().element());
        assertEquals(List.of(impostor.toString()), elements(string.hidden()));
        assertEquals(Optional.of("platform"), loader.explain("java.sql.Date").supplier());
        assertEquals(Optional.of("app"), loader.explain("com.sun.source.tree.Tree").supplier());
      }
    }
  }

  @Test
  void theLocationHasTheNestedJarAndTheVersionedEntry() throws IOException {
    Jar library =
        new Jar().manifest("Multi-Release: true").addVersion(11, new Jar().addClass("q.B", ""));
    BootJar parts = new BootJar().classes(new Jar().addClass("q.C", "")).library("x.jar", library);
    Path application = parts.stored().writeTo(in("app.jar"));
    Location expected =
        new Location(
            "q/B.class", application + "!/BOOT-INF/lib/x.jar", "META-INF/versions/11/q/B.class");
    try (NativeClassLoader loader = plugin().addApplication(application).build();
        NativeClassLoader child = NativeClassLoader.builder().parent(loader).build()) {
      assertEquals(Optional.of(expected), loader.explain("q.B").location());
      assertEquals(Optional.of(expected), child.explain("q.B").location());
      assertEquals(loader.explain("q.C").location(), child.explain("q.C").location());
    }
  }

  @Test
  void noLoaderDefinesTheClass() throws Exception {
    try (NativeClassLoader loader = plugin().childFirst().build()) {
      assertTrue(loader.explain("p.A").supplier().isPresent());
      assertTrue(loader.explain("p.Host").supplier().isPresent());
      assertEquals(0, loader.stats().classesFound());
      assertEquals(0, loader.getDefinedPackages().length + host.getDefinedPackages().length);
    }
  }

  @Test
  void aLoadedClassKeepsItsSupplierWhenItsFileIsGone() throws Exception {
    Path classes = new Jar().addClass("q.B", "").writeDirectory(in("classes"));
    try (NativeClassLoader loader = plugin().add(classes).build()) {
      loader.loadClass("q.B");
      Files.delete(classes.resolve("q/B.class"));
      assertEquals(Optional.of(nameOf(loader)), loader.explain("q.B").supplier());
      assertEquals(Optional.empty(), loader.explain("q.B").location());
    }
  }

  @Test
  void aSubclassThatChoosesItsOwnOrderGetsANoteUntilTheClassIsLoaded() throws Exception {
    try (NativeClassLoader loader =
        new NativeClassLoader(urls(pluginJar), host) {
          @Override
          public Class<?> loadClass(String name) throws ClassNotFoundException {
            return name.equals("p.A") ? findClass(name) : super.loadClass(name);
          }
        }) {
      assertLinesMatch(List.of(".*overrides loadClass.*"), loader.explain("p.A").notes());
      assertEquals("plugin", ClassFiles.tagOf(loader.loadClass("p.A")));
      Explanation loaded = loader.explain("p.A");
      assertEquals(pluginJar.toString(), loaded.location().orElseThrow().element());
      assertEquals(List.of(), loaded.notes());
    }
  }

  @Test
  void aSubclassThatKeepsTheOrderGetsNoSuchNote() throws IOException {
    try (NativeClassLoader loader = new NativeClassLoader(urls(pluginJar), host) {}) {
      assertEquals(Optional.of(nameOf(host)), loader.explain("p.A").supplier());
      assertEquals(List.of(), loader.explain("p.A").notes());
    }
  }

  @Test
  void itPrintsOneFactOnEachLine() throws IOException {
    try (NativeClassLoader loader = plugin().childFirst().build()) {
      assertEquals(
          List.of(
              "p.A",
              "  chain:    bootstrap > platform > app > " + nameOf(host) + " > " + nameOf(loader),
              "  supplier: " + nameOf(loader),
              "  from:     " + pluginJar + " (p/A.class)",
              "  hides:    " + hostJar + " (p/A.class)"),
          loader.explain("p.A").toString().lines().toList());
    }
  }

  @Test
  void controlCharactersFromJarsArePrintedAsEscapes() throws IOException {
    Path jar = new Jar().add("\033[2J\u202e/B.class", "").writeTo(in("odd.jar"));
    try (NativeClassLoader loader = plugin().add(jar).build()) {
      String text = loader.explain("q.B").toString();
      assertTrue(text.contains("001b[2J\\u202e.B"), text);
      assertFalse(text.contains("\033"));
    }
  }

  /** Checks the explanation of {@code p.A}, and then that loading it bears that out. */
  private static void assertSupplies(LoaderBuilder builder, Path winner, Path... hidden)
      throws Exception {
    try (NativeClassLoader loader = builder.build()) {
      Explanation explanation = loader.explain("p.A");
      assertEquals(winner.toString(), explanation.location().orElseThrow().element());
      assertEquals(
          List.of(hidden).stream().map(Path::toString).toList(), elements(explanation.hidden()));
      assertEquals(List.of(), explanation.notes());

      Class<?> loaded = loader.loadClass("p.A");
      assertEquals(Optional.of(nameOf(loaded.getClassLoader())), explanation.supplier());
      assertTrue(winner.getFileName().toString().startsWith(ClassFiles.tagOf(loaded)));
      assertEquals(explanation, loader.explain("p.A"));
    }
  }

  private LoaderBuilder plugin() {
    return NativeClassLoader.builder().name("plugin").parent(host).add(pluginJar);
  }

  private Path in(String name) {
    return folder.resolve(name);
  }

  private static List<String> elements(List<Location> locations) {
    return locations.stream().map(Location::element).toList();
  }

  private static String nameOf(ClassLoader loader) {
    return loader.getName() + "@" + Integer.toHexString(System.identityHashCode(loader));
  }
}
