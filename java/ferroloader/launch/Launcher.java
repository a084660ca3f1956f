package ferroloader.launch;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The jar's {@code Main-Class} and {@code Premain-Class}, and the only one of our classes that the
 * application loader defines: a program may bundle another version of all the others.
 */
public final class Launcher {
  /** The loader that has loaded the native library must stay. */
  private static final List<ClassLoader> PRIVATE_LOADERS = new ArrayList<>();

  private Launcher() {}

  /** Throws what the program's {@code main} throws, so that the JVM reports it and exits alike. */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    launch().accept(arguments);
  }

  /** Under {@code -javaagent}. */
  @SuppressWarnings("NullAway") // No arguments is no program.
  public static void premain(String options) throws ReflectiveOperationException {
    launch().accept(null);
  }

  @SuppressWarnings("unchecked")
  private static Consumer<String[]> launch() throws ReflectiveOperationException {
    URL[] own = {Launcher.class.getProtectionDomain().getCodeSource().getLocation()};
    ClassLoader loader = new URLClassLoader(own, null);
    PRIVATE_LOADERS.add(loader);
    Class<?> type = Class.forName(Launcher.class.getPackageName() + ".Launch", true, loader);
    return (Consumer<String[]>) type.getConstructor().newInstance();
  }
}
