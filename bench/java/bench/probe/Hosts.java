package bench.probe;

import ferroloader.NativeClassLoader;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * A plugin host's child-first loader, before and after its move to Ferroloader. The two differ in
 * their superclass alone.
 */
final class Hosts {
  private Hosts() {}

  static boolean isPlatformClass(String name) {
    return name.startsWith("java.") || name.startsWith("javax.");
  }

  static final class OverJdk extends URLClassLoader {
    static {
      registerAsParallelCapable();
    }

    private OverJdk(URL[] urls) {
      super(urls, getPlatformClassLoader());
    }

    static ClassLoader open(URL[] urls) {
      return new OverJdk(urls);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (isPlatformClass(name)) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        try {
          Class<?> loaded = findLoadedClass(name);
          return loaded != null ? loaded : findClass(name);
        } catch (ClassNotFoundException notOwn) {
          return super.loadClass(name, resolve);
        }
      }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (name.startsWith("bench.")) {
        throw new ClassNotFoundException(name + " belongs to the host");
      }
      return super.findClass(name);
    }
  }

  static final class OverOurs extends NativeClassLoader {
    static {
      registerAsParallelCapable();
    }

    private OverOurs(URL[] urls) {
      super(urls, getPlatformClassLoader());
    }

    static ClassLoader open(URL[] urls) {
      return new OverOurs(urls);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (isPlatformClass(name)) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        try {
          Class<?> loaded = findLoadedClass(name);
          return loaded != null ? loaded : findClass(name);
        } catch (ClassNotFoundException notOwn) {
          return super.loadClass(name, resolve);
        }
      }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (name.startsWith("bench.")) {
        throw new ClassNotFoundException(name + " belongs to the host");
      }
      return super.findClass(name);
    }
  }
}
