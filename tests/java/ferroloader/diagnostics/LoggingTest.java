package ferroloader.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.LoaderKind;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.logging.Handler;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rust's records reach back ends that load their own classes through the loader that logs. */
class LoggingTest {
  private static final String SKIPPED =
      "WARNING ferroloader Skipped .*damaged.jar: not a zip archive.* \\[app\\]";

  private static final String LINE =
      """
      public class Line {
        public static String of(Object level, String logger, String message) {
          String loader = Line.class.getClassLoader().getName();
          return level + " " + logger + " " + message + " [" + loader + "]";
        }
      }
      """;
  private static final String HANDLER =
      """
      import java.util.logging.*;
      public class QueueHandler extends Handler {
        private final java.util.Queue<String> lines;
        public QueueHandler(java.util.Queue<String> lines) { this.lines = lines; }
        public void publish(LogRecord record) {
          lines.add(Line.of(record.getLevel(), record.getLoggerName(), record.getMessage()));
        }
        public void flush() {}
        public void close() {}
      }
      """;
  private static final String FINDER =
      """
      import java.util.ResourceBundle;
      public class Finder extends System.LoggerFinder {
        public System.Logger getLogger(String name, Module module) {
          return new System.Logger() {
            public String getName() { return name; }
            public boolean isLoggable(Level level) { return true; }
            public void log(Level level, ResourceBundle bundle, String text, Throwable thrown) {
              System.out.println(Line.of(level, name, text));
            }
            public void log(Level level, ResourceBundle bundle, String text, Object... arguments) {
              log(level, bundle, text, (Throwable) null);
            }
          };
        }
        public static void main(String[] none) { Finder.class.getResource("absent"); }
      }
      """;

  @TempDir static Path folder;
  private static Path backEnd;
  private static Path damaged;

  /** The back end's helper class, behind the damaged jar, which logging must therefore pass. */
  private static Path helper;

  @BeforeAll
  static void writeJars() throws IOException {
    Jar classes = Javac.compile(LINE, HANDLER, FINDER);
    helper =
        new Jar()
            .add("Line.class", classes.entries().get("Line.class"))
            .writeTo(folder.resolve("helper.jar"));
    backEnd =
        classes
            .remove("Line.class")
            .add("META-INF/services/java.lang.System$LoggerFinder", "Finder\n")
            .writeTo(folder.resolve("backend.jar"));
    damaged = Files.writeString(folder.resolve("damaged.jar"), "text");
  }

  @Test
  void aHandlerThatTheLoaderDefinedMayLoadClassesWhileItLogs() throws Exception {
    URL[] urls = {backEnd.toUri().toURL(), damaged.toUri().toURL(), helper.toUri().toURL()};
    BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    Logger logger = Logger.getLogger("ferroloader");
    try (NativeClassLoader loader = new NativeClassLoader("app", urls, null)) {
      Handler handler =
          (Handler) loader.loadClass("QueueHandler").getConstructors()[0].newInstance(lines);
      logger.addHandler(handler);
      try {
        // The record is made under the lock of the very class that the handler needs.
        loader.loadClass("Line");
        assertLinesMatch(List.of(SKIPPED), List.of(nextAbout(damaged, lines)));
      } finally {
        logger.removeHandler(handler);
      }
    }
  }

  @Test
  void underTheSystemLoaderWarningsArriveOnlyIfAskedFor() throws IOException {
    assertEquals(List.of(), printedUnderSystemLoader());
    assertLinesMatch(List.of(SKIPPED), printedUnderSystemLoader("-Dferroloader.log=warn"));
  }

  @Test
  void debugAddsEachJarThatIsOpened() throws IOException {
    assertLinesMatch(
        List.of(
            ">> the product's jar >>",
            "DEBUG ferroloader Opened .*backend.jar: 4 entries.*",
            SKIPPED,
            "DEBUG ferroloader Opened .*helper.jar: 1 entr.*"),
        printedUnderSystemLoader("-Dferroloader.log=debug"));
  }

  @Test
  void aLoaderOfOursWarnsUnlessThatIsTurnedOff() throws IOException {
    Outcome usual = Jvm.current().runMain(Missing.class, damaged).assertSuccess();
    assertTrue(usual.stderr().contains("Skipped " + damaged), usual.stderr());
    Outcome off = Jvm.current().options("-Dferroloader.log=off").runMain(Missing.class, damaged);
    assertFalse(off.assertSuccess().stderr().contains("Skipped"), off.stderr());
  }

  static final class Missing {
    public static void main(String[] jar) throws IOException {
      assertNull(LoaderKind.OURS.on(Path.of(jar[0])).getResource("absent"));
    }
  }

  @Test
  void anUnknownLevelIsReportedAndWarningsStayOn() throws IOException {
    assertLinesMatch(
        List.of("WARNING ferroloader Ignored -Dferroloader.log=loud.*", SKIPPED),
        printedUnderSystemLoader("-Dferroloader.log=loud"));
  }

  /** Passes over what earlier tests in this JVM have left in the queue. */
  private static String nextAbout(Path file, BlockingQueue<String> lines)
      throws InterruptedException {
    String line;
    do {
      line = lines.poll(1, TimeUnit.MINUTES);
    } while (line != null && !line.contains(file.toString()));
    return String.valueOf(line);
  }

  private static List<String> printedUnderSystemLoader(String... options) throws IOException {
    return Jvm.current()
        .options("-Djava.system.class.loader=ferroloader.SystemLoader", "-Xshare:off")
        .options(options)
        .classPath(Jvm.productJar(), backEnd, damaged, helper)
        .run("Finder")
        .assertSuccess()
        .lines();
  }
}
