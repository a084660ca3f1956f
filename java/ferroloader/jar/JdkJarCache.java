package ferroloader.jar;

import ferroloader.bridge.Internals;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;

/**
 * The JVM-wide cache behind the JDK's {@code jar:} URLs. One of our URLs that is rebuilt from its
 * text puts its jar there, where it would stay open, and stale, for ever.
 */
final class JdkJarCache {
  private JdkJarCache() {}

  /** Takes a jar out. Unless it may be closed and has no stream open, the collector closes it. */
  static void evict(String path, boolean mayClose) throws IOException {
    try {
      Class<?> type = Internals.type("sun.net.www.protocol.jar.JarFileFactory");
      Object cache =
          Internals.require(type, null, "instance", "Lsun/net/www/protocol/jar/JarFileFactory;");
      List<Object> cached;
      synchronized (cache) {
        Object jars = Internals.require(type, null, "urlCache", "Ljava/util/HashMap;");
        cached = new ArrayList<>(((Map<?, ?>) jars).keySet());
      }
      File file = new File(path);
      for (Object entry : cached) {
        if (entry instanceof JarFile jar && new File(jar.getName()).equals(file)) {
          Internals.invoke(type, cache, "close", "(Ljava/util/jar/JarFile;)V", jar);
          if (mayClose && !hasStreams(jar)) {
            jar.close();
          }
        }
      }
    } catch (LinkageError ignored) {
      // An unknown JDK keeps the jar, as it does for its own loaders.
    }
  }

  private static boolean hasStreams(JarFile jar) {
    Object state =
        Internals.require(ZipFile.class, jar, "res", "Ljava/util/zip/ZipFile$CleanableResource;");
    Object streams = Internals.require(state.getClass(), state, "istreams", "Ljava/util/Set;");
    synchronized (streams) {
      return !((Collection<?>) streams).isEmpty();
    }
  }
}
