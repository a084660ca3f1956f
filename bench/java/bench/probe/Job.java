package bench.probe;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** A loader to open and a list of names to ask it for. Constructing a job is never timed. */
public final class Job {
  /** How far the skipping verbs go into an entry before they read. */
  public static final int SKIPPED_BYTES = 128 << 20;

  private static final int SAMPLED_BYTE_STRIDE = 509;

  private final String kind;
  private final File file;
  private final File[] elements;
  private final URL[] urls;
  private final String verb;
  private final String[] names;

  /**
   * Reads the lists.
   *
   * @param kind the kind of loader, one of those in {@link Loaders}
   * @param file what that kind needs beside the class path: an index, a fat jar, a profile
   * @param classPathFile a file with one element a line
   * @param verb what to do with each name
   * @param namesFile a file with one name a line
   */
  public Job(String kind, String file, String classPathFile, String verb, String namesFile)
      throws IOException {
    this.kind = kind;
    this.file = new File(file);
    this.verb = verb;
    names = lines(namesFile);
    String[] classPath = kind.equals("given") ? new String[0] : lines(classPathFile);
    elements = new File[classPath.length];
    urls = new URL[classPath.length];
    for (int i = 0; i < classPath.length; i++) {
      elements[i] = new File(classPath[i]);
      urls[i] = elements[i].toURI().toURL();
    }
  }

  /** Constructs the loader. */
  public ClassLoader open() throws IOException {
    return Loaders.open(kind, urls, elements, file);
  }

  /** Returns one answer for each name. */
  public Object[] run(ClassLoader loader) throws Exception {
    Object[] answers = new Object[names.length];
    if (verb.equals("load-on-two-threads")) {
      loadOnTwoThreads(loader, answers);
    } else {
      for (int i = 0; i < names.length; i++) {
        answers[i] = ask(loader, names[i]);
      }
    }
    return answers;
  }

  private Object ask(ClassLoader loader, String name) throws Exception {
    return switch (verb) {
      case "miss" -> miss(loader, name);
      case "load" -> loader.loadClass(name);
      case "link" -> link(loader.loadClass(name));
      case "try-to-load" -> tryToLoad(loader, name);
      case "stream" -> read(stream(loader, name));
      case "skip" -> skipAndRead(stream(loader, name), 1024);
      case "skip-to-end" -> skipAndRead(stream(loader, name), Integer.MAX_VALUE);
      case "resource" -> resource(loader, name);
      case "resources" -> Collections.list(loader.getResources(name));
      case "connect" -> read(resource(loader, name).openConnection().getInputStream());
      case "services" -> providers(loader, name);
      case "run" -> runMain(loader, name);
      default -> throw new IllegalArgumentException("No verb is called " + verb);
    };
  }

  static String miss(ClassLoader loader, String name) {
    try {
      throw new IllegalStateException("Found " + loader.loadClass(name));
    } catch (ClassNotFoundException expected) {
      return name;
    }
  }

  private static boolean tryToLoad(ClassLoader loader, String name) {
    try {
      loader.loadClass(name);
      return true;
    } catch (ClassNotFoundException | LinkageError | SecurityException lacksDependency) {
      return false;
    }
  }

  /** Reflection links a class without initialising it. */
  private static Object link(Class<?> type) {
    try {
      return type.getDeclaredConstructors().length;
    } catch (LinkageError lacksDependency) {
      return lacksDependency;
    }
  }

  private static URL resource(ClassLoader loader, String name) {
    return Objects.requireNonNull(loader.getResource(name), name);
  }

  private static InputStream stream(ClassLoader loader, String name) {
    return Objects.requireNonNull(loader.getResourceAsStream(name), name);
  }

  private static long skipAndRead(InputStream stream, int most) throws IOException {
    try (stream) {
      stream.skipNBytes(SKIPPED_BYTES);
      return Arrays.hashCode(stream.readNBytes(most));
    }
  }

  /** Hashing every byte would cost as much as reading it, so this takes the length and a sample. */
  private static long read(InputStream stream) throws IOException {
    try (stream) {
      byte[] bytes = stream.readAllBytes();
      long hash = bytes.length;
      for (int i = bytes.length - 1; i >= 0; i -= SAMPLED_BYTE_STRIDE) {
        hash = 31 * hash + bytes[i];
      }
      return hash;
    }
  }

  private static List<Class<?>> providers(ClassLoader loader, String service)
      throws ClassNotFoundException {
    List<Class<?>> providers = new ArrayList<>();
    for (Object provider : ServiceLoader.load(loader.loadClass(service), loader)) {
      providers.add(provider.getClass());
    }
    if (providers.isEmpty()) {
      throw new IllegalStateException(service + " has no provider");
    }
    return providers;
  }

  private static Class<?> runMain(ClassLoader loader, String name) throws Exception {
    Thread.currentThread().setContextClassLoader(loader);
    Class<?> main = loader.loadClass(name);
    String[] arguments = {System.getProperty("user.dir")};
    main.getMethod("main", String[].class).invoke(null, (Object) arguments);
    return main;
  }

  private void loadOnTwoThreads(ClassLoader loader, Object[] answers) throws Exception {
    int middle = names.length / 2;
    FutureTask<Object[]> secondHalf =
        new FutureTask<>(
            new Callable<>() {
              @Override
              public Object[] call() throws ClassNotFoundException {
                return load(loader, middle, names.length, answers);
              }
            });
    new Thread(secondHalf).start();
    load(loader, 0, middle, answers);
    secondHalf.get();
  }

  private Object[] load(ClassLoader loader, int from, int to, Object[] answers)
      throws ClassNotFoundException {
    for (int i = from; i < to; i++) {
      answers[i] = loader.loadClass(names[i]);
    }
    return answers;
  }

  static String[] lines(String file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return text.isEmpty() ? new String[0] : text.split("\n");
    }
  }
}
