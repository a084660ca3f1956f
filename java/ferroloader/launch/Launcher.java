package ferroloader.launch;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The jar's {@code Main-Class} and {@code Premain-Class}, and a private loader for the rest of it:
 * a program may bundle another version of those classes. A {@code URLClassLoader} would read the
 * security properties, before the program could choose them.
 */
public final class Launcher extends ClassLoader {
  /** A loader that has loaded the native library must stay. */
  private static final List<ClassLoader> KEPT = new ArrayList<>();

  private final ZipFile jar;

  private Launcher(ZipFile jar) {
    super(null);
    this.jar = jar;
  }

  /** Throws what the program's {@code main} throws, so that the JVM reports it and exits alike. */
  public static void main(String[] arguments) throws Exception {
    launch().accept(arguments);
  }

  /** Under {@code -javaagent}. */
  @SuppressWarnings("NullAway") // No arguments is no program.
  public static void premain(String options) throws Exception {
    try {
      launch().accept(null);
    } catch (SecurityException denied) {
      // An agent that throws aborts the JVM.
      System.err.println("Warning: running without Ferroloader. " + denied.getMessage());
    }
  }

  @SuppressWarnings("unchecked")
  private static Consumer<String[]> launch()
      throws IOException, URISyntaxException, ReflectiveOperationException {
    URL own = Launcher.class.getProtectionDomain().getCodeSource().getLocation();
    // The first URI costs a fresh JVM a millisecond.
    File file = own.getPath().contains("%") ? new File(own.toURI()) : new File(own.getPath());
    Launcher loader = new Launcher(new ZipFile(file));
    KEPT.add(loader);
    Class<?> type = loader.loadClass(Launcher.class.getPackageName() + ".Launch");
    return (Consumer<String[]>) type.getConstructor().newInstance();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry(name.replace('.', '/') + ".class");
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = jar.getInputStream(entry)) {
      byte[] bytes = in.readNBytes((int) entry.getSize());
      return defineClass(name, bytes, 0, bytes.length, Launcher.class.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
