package ferroloader;

import ferroloader.bridge.BuiltinLoader;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/** Another loader, or the bootstrap loader, asked as a child asks it but with null for a miss. */
final class Parent {
  private final @Nullable BuiltinLoader builtin;

  /** The loader itself if it is built in, else an {@link EmptyChild} of it. */
  private final ClassLoader asked;

  Parent(@Nullable ClassLoader loader) {
    builtin = BuiltinLoader.of(loader);
    asked = builtin != null && loader != null ? loader : EmptyChild.of(loader);
  }

  boolean isBuiltin() {
    return builtin != null;
  }

  @Nullable Class<?> loadOrNull(String name) {
    try {
      return builtin != null ? builtin.loadOrNull(name) : asked.loadClass(name);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  @Nullable URL resource(String name) {
    return builtin == null || builtin.mayHave(name) ? asked.getResource(name) : null;
  }

  Enumeration<URL> resources(String name) throws IOException {
    return builtin == null || builtin.mayHave(name)
        ? asked.getResources(name)
        : Collections.emptyEnumeration();
  }

  /**
   * Reaches what only a child can: the bootstrap loader, and a parent's protected {@code
   * loadClass}.
   */
  private static final class EmptyChild extends ClassLoader {
    private EmptyChild(@Nullable ClassLoader parent) {
      super(parent);
    }

    static ClassLoader of(@Nullable ClassLoader parent) {
      return new EmptyChild(parent);
    }

    /** It defines nothing, so there is nothing to guard. */
    @Override
    protected Object getClassLoadingLock(String className) {
      return new Object();
    }

    @Override
    @SuppressWarnings("NullAway") // loadClass passes the null on, which spares an exception.
    protected Class<?> findClass(String name) {
      return null;
    }
  }
}
