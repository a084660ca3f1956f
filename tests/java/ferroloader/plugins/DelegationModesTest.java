package ferroloader.plugins;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Resources.text;
import static ferroloader.support.Resources.texts;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import ferroloader.support.Resources;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import javax.tools.JavaCompiler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DelegationModesTest {
  private static final String RUNNABLES = "META-INF/services/java.lang.Runnable";

  enum Mode {
    CHILD_FIRST(LoaderBuilder::childFirst),
    ISOLATED(LoaderBuilder::isolated);

    final UnaryOperator<LoaderBuilder> setting;

    Mode(UnaryOperator<LoaderBuilder> setting) {
      this.setting = setting;
    }
  }

  private final Jar hostJar = new Jar();
  private final Jar pluginJar = new Jar();
  @TempDir Path folder;
  @AutoClose private URLClassLoader host;
  @AutoClose private NativeClassLoader plugin;

  private void inBoth(String... classNames) {
    for (String name : classNames) {
      hostJar.addClass(name, "host");
      pluginJar.addClass(name, "plugin");
    }
  }

  private void resourceInBoth(String name) {
    hostJar.add(name, "host");
    pluginJar.add(name, "plugin");
  }

  private void open(UnaryOperator<LoaderBuilder> setting, String... shared) throws IOException {
    host = new URLClassLoader(Resources.urls(hostJar.writeTo(folder.resolve("host.jar"))));
    Path jar = pluginJar.writeTo(folder.resolve("plugin.jar"));
    plugin = setting.apply(NativeClassLoader.builder().add(jar).parent(host).share(shared)).build();
  }

  private String supplierOf(String className) throws ReflectiveOperationException {
    return tagOf(plugin.loadClass(className));
  }

  /** Every way of asking for a resource must agree. */
  private void assertCopies(String name, String... expected) throws IOException {
    assertEquals(List.of(expected), texts(plugin, name));
    if (expected.length == 0) {
      assertNull(plugin.getResource(name));
      assertNull(plugin.getResourceAsStream(name));
    } else {
      assertEquals(plugin.getResources(name).nextElement(), plugin.getResource(name));
      assertEquals(expected[0], text(plugin.getResourceAsStream(name)));
    }
    assertEquals(expected.length, plugin.resources(name).count());
  }

  private List<String> providersOf(Class<?> service) {
    return ServiceLoader.load(service, plugin).stream().map(found -> "" + found.get()).toList();
  }

  @Test
  void parentWinsByDefault() throws Exception {
    inBoth("p.A");
    resourceInBoth("r.txt");
    open(builder -> builder);

    assertEquals("host", supplierOf("p.A"));
    assertCopies("r.txt", "host", "plugin");
  }

  @Test
  void childFirstPrefersItsOwnAndFallsBackToTheParent() throws Exception {
    inBoth("p.A");
    resourceInBoth("r.txt");
    hostJar.addClass("p.B", "host").add("host.txt", "host");
    open(LoaderBuilder::childFirst);

    assertEquals("plugin", supplierOf("p.A"));
    assertSame(host.loadClass("p.B"), plugin.loadClass("p.B"));
    assertThrows(ClassNotFoundException.class, () -> plugin.loadClass("p.Missing"));
    assertCopies("r.txt", "plugin", "host");
    assertCopies("host.txt", "host");
    assertCopies("missing.txt");
  }

  @Test
  void childFirstDoesNotPassOverADamagedClassOfItsOwn() throws IOException {
    inBoth("p.A");
    pluginJar.alter("p/A.class", entry -> entry.crc++);
    open(LoaderBuilder::childFirst);

    Throwable refusal = assertThrows(ClassNotFoundException.class, () -> plugin.loadClass("p.A"));

    assertTrue(refusal.getCause().getMessage().contains("plugin.jar"), refusal::toString);
  }

  @Test
  void isolatedSeesNothingOfTheHost() throws Exception {
    inBoth("p.A");
    resourceInBoth("r.txt");
    hostJar.addClass("p.B", "host").add("host.txt", "host").add(RUNNABLES, "p.B");
    pluginJar.add(RUNNABLES, "p.A");
    open(LoaderBuilder::isolated);

    assertEquals("plugin", supplierOf("p.A"));
    assertThrows(ClassNotFoundException.class, () -> plugin.loadClass("p.B"));
    assertThrows(ClassNotFoundException.class, () -> plugin.loadClass(Test.class.getName()));
    assertCopies("r.txt", "plugin");
    assertCopies("host.txt");
    assertCopies("META-INF/MANIFEST.MF");
    assertEquals(List.of("plugin"), providersOf(Runnable.class));
  }

  @ParameterizedTest
  @EnumSource
  void jdkClassesComeFromTheJdk(Mode mode) throws Exception {
    // From modules of the bootstrap, platform and application loaders.
    String[] names = {
      "java.lang.String", "org.w3c.dom.Node", "javax.sql.DataSource", "com.sun.source.tree.Tree"
    };
    inBoth(names);
    open(mode.setting);

    for (String name : names) {
      assertSame(Class.forName(name), plugin.loadClass(name));
      assertNotNull(plugin.getResource(ClassFiles.entryName(name)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void namesThatOnlyLookLikeTheJdksAreThePlugins(Mode mode) throws Exception {
    inBoth("javax.inject.Inject", "com.sun.jna.Native", "org.w3c.dom.svg.SVGElement");
    open(mode.setting);

    assertEquals("plugin", supplierOf("javax.inject.Inject"));
    assertEquals("plugin", supplierOf("com.sun.jna.Native"));
    assertEquals("plugin", supplierOf("org.w3c.dom.svg.SVGElement"));
  }

  @ParameterizedTest
  @EnumSource
  void jdkServicesAndClassFilesRemain(Mode mode) throws IOException {
    open(mode.setting);

    assertFalse(providersOf(JavaCompiler.class).isEmpty());
    assertNotNull(plugin.callInContext(() -> RandomGenerator.of("L64X128MixRandom")));
    for (String name : List.of("java/lang/Object.class", "com/sun/source/tree/Tree.class")) {
      List<URL> expected = List.of(ClassLoader.getSystemResource(name));
      assertEquals(expected, Collections.list(plugin.getResources(name)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void sharedPackageAndThoseBelowComeFromTheParent(Mode mode) throws Exception {
    inBoth("host.api.A", "host.api.spi.B", "host.apiary.C", "host.D", "other.E");
    resourceInBoth("host/api/r.txt");
    open(mode.setting, "host.api", "other");

    assertSame(host.loadClass("host.api.A"), plugin.loadClass("host.api.A"));
    assertEquals("host", supplierOf("host.api.spi.B"));
    assertEquals("host", supplierOf("other.E"));
    assertEquals("plugin", supplierOf("host.apiary.C"));
    assertEquals("plugin", supplierOf("host.D"));
    assertEquals("host", text(plugin.getResourceAsStream("host/api/r.txt")));
    assertEquals("host", texts(plugin, "host/api/r.txt").get(0));
  }

  @ParameterizedTest
  @EnumSource
  void bundledCopyOfASharedServiceDoesNoHarm(Mode mode) throws Exception {
    inBoth("host.api.Service");
    pluginJar
        .addClass("p.Provider", "provider", "host.api.Service")
        .add("META-INF/services/host.api.Service", "p.Provider");
    open(mode.setting, "host.api");

    assertEquals(List.of("provider"), providersOf(host.loadClass("host.api.Service")));
  }

  @Test
  void sharingAPackageDoesNotShareTheHostsServiceFiles() throws Exception {
    hostJar
        .addClass("host.api.Service", "")
        .addClass("host.Builtin", "builtin", "host.api.Service")
        .add("META-INF/services/host.api.Service", "host.Builtin");
    open(LoaderBuilder::isolated, "host.api");

    assertEquals(List.of(), providersOf(host.loadClass("host.api.Service")));
  }

  @ParameterizedTest
  @EnumSource
  void classOfASharedPackageThatTheHostLacksIsThePlugins(Mode mode) throws Exception {
    pluginJar.addClass("host.api.extra.A", "plugin");
    open(mode.setting, "host.api");

    assertEquals("plugin", supplierOf("host.api.extra.A"));
  }
}
