package bench.probe;

import ferroloader.ClassPath;
import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import io.quarkus.bootstrap.runner.SerializedApplication;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/**
 * Opens each kind of loader. Every library is named in a nested class of its own, so that the
 * verifier loads nothing of it before the clock starts.
 */
final class Loaders {
  private static final ClassLoader PARENT = ClassLoader.getPlatformClassLoader();

  private Loaders() {}

  static ClassLoader open(String kind, URL[] urls, File[] elements, File file) throws IOException {
    return switch (kind) {
      case "given" -> Loaders.class.getClassLoader();
      case "jdk" -> Jdk.open(urls);
      case "constructor" -> Constructed.open(urls);
      case "jdk-subclass" -> Hosts.OverJdk.open(urls);
      case "subclass" -> Hosts.OverOurs.open(urls);
      case "class-path" -> OverClassPath.open(paths(elements));
      case "quarkus" -> Quarkus.open(file);
      case "floor" -> Floor.open(file);
      case "recorder" -> Recorder.open(urls, file);
      default -> Built.open(kind, paths(elements), file.toPath());
    };
  }

  private static Path[] paths(File[] elements) {
    Path[] paths = new Path[elements.length];
    for (int i = 0; i < paths.length; i++) {
      paths[i] = elements[i].toPath();
    }
    return paths;
  }

  static final class Jdk {
    static ClassLoader open(URL[] urls) {
      return new URLClassLoader(urls, PARENT);
    }
  }

  static final class Constructed {
    static ClassLoader open(URL[] urls) {
      return new NativeClassLoader(urls, PARENT);
    }
  }

  static final class Built {
    static ClassLoader open(String kind, Path[] paths, Path file) throws IOException {
      LoaderBuilder builder = NativeClassLoader.builder().parent(PARENT);
      return switch (kind) {
        case "child-first" -> builder.add(paths).childFirst().build();
        case "isolated" -> builder.add(paths).isolated().build();
        case "profile" -> builder.add(paths).profile(file).build();
        case "nested" -> builder.addApplication(file).build();
        default -> throw new IllegalArgumentException("No loader is called " + kind);
      };
    }
  }

  static final class OverClassPath extends ClassLoader {
    private final ClassPath classPath;

    OverClassPath(ClassPath classPath) {
      super(PARENT);
      this.classPath = classPath;
    }

    static ClassLoader open(Path[] paths) throws IOException {
      return new OverClassPath(ClassPath.open(paths));
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = classPath.readClass(name);
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  static final class Quarkus {
    static ClassLoader open(File index) throws IOException {
      try (InputStream in = new BufferedInputStream(new FileInputStream(index), 1 << 16)) {
        return SerializedApplication.read(in, index.toPath().getRoot()).getRunnerClassLoader();
      }
    }
  }
}
