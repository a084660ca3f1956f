package ferroloader.applications;

import ferroloader.NativeClassLoader;
import ferroloader.support.Resources;
import java.io.File;
import java.net.URL;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Runs a program as an embedding host would: by the constructor, under the platform loader. */
final class EmbeddedRun {
  private EmbeddedRun() {}

  /** Takes a class path, a main class, and the program's arguments. */
  public static void main(String[] args) throws Exception {
    URL[] urls =
        Resources.urls(
            Stream.of(args[0].split(File.pathSeparator)).map(Path::of).toArray(Path[]::new));
    // Left open for the program's shutdown hooks.
    var loader = new NativeClassLoader(urls, ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    Object arguments = Arrays.copyOfRange(args, 2, args.length);
    loader.loadClass(args[1]).getMethod("main", String[].class).invoke(null, arguments);
  }
}
