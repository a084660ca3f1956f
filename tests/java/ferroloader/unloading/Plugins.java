package ferroloader.unloading;

import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.Unloading;
import ferroloader.support.Javac;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Plugins of a few statements. */
final class Plugins {
  private Plugins() {}

  /**
   * A jar with {@code com.acme.Plugin}, a {@code Runnable} whose constructor has the statements.
   */
  static Path jar(Path folder, String statements) throws IOException {
    String source =
        """
        package com.acme;
        import java.util.*;
        import java.util.concurrent.*;
        import java.util.logging.*;
        import javax.management.*;
        import ferroloader.unloading.Host;
        public class Plugin implements Runnable {
          public Plugin() throws Exception { %s }
          public void run() {}
        }
        """;
    return Javac.compile(source.formatted(statements))
        .writeTo(Files.createTempFile(folder, "plugin", ".jar"));
  }

  /** Runs the statements in a new loader. */
  static NativeClassLoader start(Path folder, String statements) throws Exception {
    return run(NativeClassLoader.builder().add(jar(folder, statements)).build());
  }

  static <T extends ClassLoader> T run(T loader) throws ReflectiveOperationException {
    loader.loadClass("com.acme.Plugin").getConstructor().newInstance();
    return loader;
  }

  static void assertCollected(Unloading unloading) throws InterruptedException {
    assertTrue(
        unloading.awaitCollection(Duration.ofSeconds(30)),
        () -> unloading.whyRetained().toString());
  }
}
