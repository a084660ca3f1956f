package ferroloader.loading;

import ferroloader.bridge.Native;
import ferroloader.source.ClassFile;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets a virtual thread load a class's supertypes before the JVM asks for them.
 *
 * <p>The JVM asks from a native frame, which keeps the thread on its carrier. From JDK 24 on, the
 * holder of a class-loading lock can lose its own, so once threads that wait for a supertype have
 * all the carriers, the holder never runs again. Asked from here they wait without one, and the
 * JVM's question is then answered without any lock.
 */
public final class Supertypes {
  private final Map<String, Class<?>> loaded = new ConcurrentHashMap<>();
  private final Set<String> underWay = ConcurrentHashMap.newKeySet();

  public @Nullable Class<?> loaded(String name) {
    return loaded.get(name);
  }

  /** Fails as defining the class would. */
  public void loadFor(String className, ClassFile file, ClassLoader loader) {
    if (!underWay.add(className)) {
      return; // A circle, which is for the JVM to report.
    }
    try {
      for (String name : Native.supertypes(file.bytes(), file.length())) {
        if (!loaded.containsKey(name)) {
          loaded.put(name, load(name, loader));
        }
      }
    } finally {
      underWay.remove(className);
    }
  }

  private static Class<?> load(String name, ClassLoader loader) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException e) {
      throw (Error) new NoClassDefFoundError(name.replace('.', '/')).initCause(e);
    }
  }
}
