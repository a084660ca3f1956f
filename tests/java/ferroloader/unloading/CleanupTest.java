package ferroloader.unloading;

import static ferroloader.unloading.Plugins.assertCollected;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.Unloading;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CleanupTest {
  private static final String DRIVER =
      """
      class Driver implements java.sql.Driver {
        public java.sql.Connection connect(String url, Properties info) { return null; }
        public boolean acceptsURL(String url) { return false; }
        public java.sql.DriverPropertyInfo[] getPropertyInfo(String url, Properties info) { return null; }
        public int getMajorVersion() { return 1; }
        public int getMinorVersion() { return 0; }
        public boolean jdbcCompliant() { return false; }
        public Logger getParentLogger() { return null; }
      }
      """;

  @TempDir Path folder;

  /** What a plugin does, and what undoing it is called. */
  record Registration(String statements, String cleanup) {
    @Override
    public String toString() {
      return cleanup;
    }
  }

  static Stream<Registration> registrations() {
    return Stream.of(
        new Registration(
            DRIVER + "java.sql.DriverManager.registerDriver(new Driver());",
            "deregister the JDBC driver com.acme.Plugin$1Driver"),
        new Registration(
            "java.security.Security.addProvider(new java.security.Provider(\"acme\" + hashCode(),"
                + " \"1\", \"\") {});",
            "remove the security provider acme\\d+"),
        new Registration(
            """
            java.lang.management.ManagementFactory.getPlatformMBeanServer().registerMBean(
                new javax.management.timer.Timer() {}, new ObjectName("acme:id=" + hashCode()));
            """,
            "unregister the MBean acme:id=\\d+"),
        new Registration(
            """
            java.lang.management.ManagementFactory.getPlatformMBeanServer().registerMBean(
                new StandardMBean(this, Runnable.class), new ObjectName("acme:wrapped=" + hashCode()));
            """,
            "unregister the MBean acme:wrapped=\\d+"),
        new Registration(
            "Runtime.getRuntime().addShutdownHook(new Thread(this, \"with a task\"));",
            "remove the shutdown hook \"with a task\""),
        new Registration(
            "Runtime.getRuntime().addShutdownHook(new Thread(\"subclass\") {});",
            "remove the shutdown hook \"subclass\""),
        new Registration(
            """
            javax.imageio.spi.IIORegistry.getDefaultInstance().registerServiceProvider(
                new javax.imageio.spi.ImageTranscoderSpi("acme", "1") {
                  public String getDescription(Locale locale) { return ""; }
                  public String getReaderServiceProviderName() { return ""; }
                  public String getWriterServiceProviderName() { return ""; }
                  public javax.imageio.ImageTranscoder createTranscoderInstance() { return null; }
                });
            """,
            "deregister the ImageIO service com.acme.Plugin$1"),
        new Registration(
            "Logger.getLogger(\"\").addHandler(new StreamHandler() {});",
            "remove and close the handler com.acme.Plugin$1 of the root logger"),
        new Registration(
            """
            Logger logger = Logger.getLogger("acme" + hashCode());
            Host.listeners.add(logger);
            logger.setLevel(new Level("LOUD", 850) {});
            """,
            "reset the level of the logger acme\\d+"),
        new Registration(
            """
            Logger logger = Logger.getLogger("acme" + hashCode());
            Host.listeners.add(logger);
            logger.addHandler(new StreamHandler(System.out, new SimpleFormatter() {}));
            """,
            "reset the formatter of the handler java.util.logging.StreamHandler of the logger .*"),
        new Registration(
            "java.beans.Introspector.getBeanInfo(getClass());",
            "flush the bean information of com.acme.Plugin"),
        new Registration(
            """
            ResourceBundle.getBundle("texts", Locale.ROOT, new ResourceBundle.Control() {
              public ResourceBundle newBundle(String name, Locale locale, String format, ClassLoader loader, boolean again) {
                return new ListResourceBundle() {
                  protected Object[][] getContents() { return new Object[0][]; }
                };
              }
            });
            """,
            "forget the resource bundle texts"),
        new Registration(
            """
            Host.newThread("borrowed").setContextClassLoader(getClass().getClassLoader());
            """,
            "reset the context loader of the thread \"borrowed\""));
  }

  @BeforeEach
  void openHost() throws Exception {
    Host.open();
  }

  @AfterEach
  void closeHost() throws InterruptedException {
    Host.letGo();
  }

  @ParameterizedTest
  @MethodSource("registrations")
  void whatOutlivesCloseIsUndoneByUnloadAndAnotherPluginsIsLeft(Registration registration)
      throws Exception {
    Path jar = Plugins.jar(folder, registration.statements);
    var other = new WeakReference<>(startAndClose(jar));
    Unloading unloading = Plugins.run(NativeClassLoader.builder().add(jar).build()).unload();

    assertLinesMatch(List.of(registration.cleanup), unloading.cleanups());
    assertEquals(List.of(), unloading.failures());
    assertCollected(unloading);

    assertFalse(other.refersTo(null), "close() alone leaves the loader");
    Unloading second = other.get().unload();
    assertLinesMatch(List.of(registration.cleanup), second.cleanups());
    assertCollected(second);
  }

  @Test
  void pluginThatIsTheFirstToUseEachRegistryGoesToo() throws Exception {
    List<Object> jars = new ArrayList<>();
    for (Registration registration : registrations().toList()) {
      jars.add(Plugins.jar(folder, registration.statements));
    }
    List<String> lines =
        Jvm.current().runMain(FirstUser.class, jars.toArray()).assertSuccess().lines();
    assertEquals(Collections.nCopies(jars.size(), "[] the loader has been collected"), lines);
  }

  /** Runs and unloads each plugin in a fresh JVM, with its loader as the context loader. */
  static final class FirstUser {
    public static void main(String[] jars) throws Exception {
      Host.open();
      try {
        for (String jar : jars) {
          Unloading unloading = run(Path.of(jar));
          System.out.println(unloading.failures() + " " + unloading.whyRetained());
        }
      } finally {
        Host.letGo();
      }
    }

    private static Unloading run(Path jar) throws Exception {
      NativeClassLoader loader = NativeClassLoader.builder().add(jar).build();
      return loader.callInContext(() -> Plugins.run(loader)).unload();
    }
  }

  @Test
  void childsRegistrationsAreUndoneAndTheParentsAreNot() throws Exception {
    Path jar = Plugins.jar(folder, DRIVER + "java.sql.DriverManager.registerDriver(new Driver());");
    NativeClassLoader parent = Plugins.run(NativeClassLoader.builder().add(jar).build());
    NativeClassLoader middle = NativeClassLoader.builder().parent(parent).build();
    Plugins.run(NativeClassLoader.builder().parent(middle).childFirst().add(jar).build()).close();

    assertEquals(1, middle.unload().cleanups().size());
    assertEquals(List.of(), middle.unload().cleanups());
    assertEquals(1, parent.unload().cleanups().size());
  }

  @Test
  void callbackMayLoadClassesAndItsFailureStopsNothing() throws Exception {
    Unloading unloading =
        Plugins.start(
                folder,
                DRIVER
                    + """
                    class Late { static void fail() { throw new IllegalStateException("busy"); } }
                    java.sql.DriverManager.registerDriver(new Driver(), () -> Late.fail());
                    Runtime.getRuntime().addShutdownHook(new Thread(this, "hook"));
                    """)
            .unload();

    assertEquals(
        List.of(
            "deregister the JDBC driver com.acme.Plugin$1Driver: java.lang.IllegalStateException:"
                + " busy"),
        unloading.failures());
    assertEquals(List.of("remove the shutdown hook \"hook\""), unloading.cleanups());
    assertCollected(unloading);
  }

  @Test
  void pluginsThreadRunsOnWithTheParentAsItsContextLoader() throws Exception {
    String statements =
        """
        Thread thread = new Thread(() -> Host.stay());
        thread.setContextClassLoader(getClass().getClassLoader());
        thread.start();
        Host.cached = thread;
        Host.started.acquire();
        """;
    Unloading unloading = Plugins.start(folder, statements).unload();

    Thread thread = (Thread) Host.cached;
    assertFalse(unloading.awaitCollection(Duration.ofMillis(20)));
    assertTrue(thread.isAlive() && !thread.isInterrupted());
    assertSame(ClassLoader.getSystemClassLoader(), thread.getContextClassLoader());
  }

  @Test
  void anyLoaderIsCleanedAndClosedThroughTheStaticMethod() throws Exception {
    Path jar =
        Plugins.jar(folder, "Runtime.getRuntime().addShutdownHook(new Thread(this, \"hook\"));");
    URLClassLoader loader = Plugins.run(new URLClassLoader(new URL[] {jar.toUri().toURL()}));

    assertEquals(List.of(), Unloading.watch(loader).cleanups());
    assertEquals(List.of("remove the shutdown hook \"hook\""), Unloading.unload(loader).cleanups());
    assertNull(loader.getResource("com/acme/Plugin.class"));
  }

  @Test
  void applicationsOwnLoadersAreRefused() {
    for (ClassLoader loader :
        List.of(ClassLoader.getSystemClassLoader(), ClassLoader.getPlatformClassLoader())) {
      assertThrows(IllegalArgumentException.class, () -> Unloading.unload(loader));
    }
  }

  private static NativeClassLoader startAndClose(Path jar)
      throws IOException, ReflectiveOperationException {
    try (NativeClassLoader loader = NativeClassLoader.builder().add(jar).build()) {
      return Plugins.run(loader);
    }
  }
}
