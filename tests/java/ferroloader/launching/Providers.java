package ferroloader.launching;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.util.List;

/** A program whose providers the JDK looks for through the system class loader alone. */
final class Providers {
  static final List<String> FOUND =
      List.of(
          "class app.Main$Manager",
          "class app.Main$Handler",
          "own:address",
          "UTF-8",
          "common pool: [app.Main$Task]");

  private static final String SOURCE =
      """
      package app;
      import java.io.*;
      import java.net.*;
      import java.nio.charset.*;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.logging.*;
      public class Main {
        public static class Manager extends LogManager {}
        public static class Handler extends ConsoleHandler {}
        public static class Task implements Runnable { public void run() {} }
        public static class Protocols extends java.net.spi.URLStreamHandlerProvider {
          public URLStreamHandler createURLStreamHandler(String protocol) {
            return !protocol.equals("own") ? null : new URLStreamHandler() {
              protected URLConnection openConnection(URL url) { return null; }
            };
          }
        }
        public static class Charsets extends java.nio.charset.spi.CharsetProvider {
          public Iterator<Charset> charsets() { return Collections.emptyIterator(); }
          public Charset charsetForName(String name) {
            return name.equals("own") ? StandardCharsets.UTF_8 : null;
          }
        }
        public static void main(String[] args) throws Exception {
          LogManager manager = LogManager.getLogManager();
          manager.readConfiguration(new ByteArrayInputStream("handlers=app.Main$Handler".getBytes()));
          System.out.println(manager.getClass());
          System.out.println(Logger.getLogger("").getHandlers()[0].getClass());
          System.out.println(URI.create("own:address").toURL());
          System.out.println(Charset.forName("own"));
          // A queue, since a thread that waits for a future may run the task itself.
          var found = new SynchronousQueue<Object>();
          ForkJoinPool.commonPool().submit(() -> {
            found.put(ServiceLoader.load(Runnable.class).stream().map(p -> p.type().getName()).toList());
            return null;
          });
          System.out.println("common pool: " + found.take());
        }
      }
      """;

  private Providers() {}

  static Jar jar() throws IOException {
    return Javac.compile(SOURCE)
        .add("META-INF/services/java.lang.Runnable", "app.Main$Task")
        .add("META-INF/services/java.net.spi.URLStreamHandlerProvider", "app.Main$Protocols")
        .add("META-INF/services/java.nio.charset.spi.CharsetProvider", "app.Main$Charsets");
  }

  static Jvm configure(Jvm jvm) {
    return jvm.options("-Djava.util.logging.manager=app.Main$Manager");
  }
}
