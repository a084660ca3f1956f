package ferroloader.loading;

import ferroloader.bridge.BuiltinLoader;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/** Another loader, or the bootstrap loader, asked as a child asks it but with null for a miss. */
public final class Parent {
  private final @Nullable BuiltinLoader builtin;

  /** The loader itself if it is built in, else an {@link EmptyChild} of it. */
  private final ClassLoader asked;

  /** The platform loader also answers for the classes of the host's own modules. */
  private final boolean isForJdkOnly;

  public Parent(@Nullable ClassLoader loader, boolean isForJdkOnly) {
    builtin = BuiltinLoader.of(loader);
    asked = builtin != null && loader != null ? loader : new EmptyChild(loader);
    this.isForJdkOnly = isForJdkOnly;
  }

  public boolean isBuiltin() {
    return builtin != null;
  }

  public @Nullable Class<?> loadOrNull(String name) {
    Class<?> found;
    try {
      found =
          builtin != null && builtin.isUsable() ? builtin.loadOrNull(name) : asked.loadClass(name);
    } catch (ClassNotFoundException e) {
      return null;
    }
    return found == null || !isForJdkOnly || BootModules.isJdk(found) ? found : null;
  }

  public static @Nullable URL resource(@Nullable Parent parent, String name) {
    return parent != null && parent.mayHave(name) ? parent.asked.getResource(name) : null;
  }

  public static Enumeration<URL> resources(@Nullable Parent parent, String name)
      throws IOException {
    return parent != null && parent.mayHave(name)
        ? parent.asked.getResources(name)
        : Collections.emptyEnumeration();
  }

  /** False only if asking for a resource would find nothing. */
  public boolean mayHave(String resource) {
    return builtin == null || builtin.mayHave(resource);
  }

  /**
   * Reaches what only a child can: the bootstrap loader, and a parent's protected {@code
   * loadClass}.
   */
  private static final class EmptyChild extends ClassLoader {
    static {
      registerAsParallelCapable();
    }

    EmptyChild(@Nullable ClassLoader parent) {
      super(parent);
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
