package ferroloader.launch;

import ferroloader.bridge.Internals;
import ferroloader.bridge.Native;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program on the real application loader, with the engine in place. The JDK's own launch
 * code reads the manifest, loads the main class and words the errors.
 *
 * <p>Nothing here uses a lambda, a stream or a regular expression: in a fresh JVM the first of each
 * costs more than opening the class path.
 */
public final class Launch implements Consumer<String @Nullable []> {
  private static final int CLASS_MODE = 1;
  private static final int JAR_MODE = 2;

  /** For {@link Launcher}. */
  public Launch() {}

  /** Without arguments, only starts the engine. */
  @Override
  public void accept(String @Nullable [] arguments) {
    try {
      if (arguments == null) {
        Installer.startOrWarn();
      } else if (arguments.length == 2 && arguments[0].equals("--agent")) {
        System.out.println(AgentFiles.unpackTo(new File(arguments[1])));
      } else {
        launch(new LaunchCommand(arguments));
      }
    } catch (LaunchException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    } catch (Throwable programs) {
      Launch.<RuntimeException>rethrow(programs);
    }
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }

  private static void launch(LaunchCommand command) throws Throwable {
    // An unpacked jar, which java itself does not take.
    boolean isFolder = command.isJar && new File(command.target).isDirectory();
    boolean isJar = command.isJar && !isFolder;
    String target = isFolder ? mainClassOf(command.target) : command.target;
    String classPath = command.isJar ? command.target : command.classPath();
    Class<?> engine = Installer.startOrWarn();
    if (engine == null) {
      System.exit(PlainJava.run(isJar ? null : classPath, target, command.arguments));
      return;
    }
    classPath = command.isJar ? classPath : Native.expandWildcards(classPath);
    System.setProperty("java.class.path", classPath);
    System.setProperty("sun.java.command", command.toString());
    Internals.invoke(engine, null, "launch", "(Ljava/lang/String;)V", classPath);

    Class<?> helper = Internals.type("sun.launcher.LauncherHelper");
    String descriptor = "(ZILjava/lang/String;)Ljava/lang/Class;";
    int mode = isJar ? JAR_MODE : CLASS_MODE;
    ZipFile checked = isJar ? open(target) : null;
    Class<?> main;
    // While it is open, the helper shares its index.
    try (checked) {
      Object loaded =
          Internals.invoke(helper, null, "checkAndLoadMain", descriptor, true, mode, target);
      main = (Class<?>) Objects.requireNonNull(loaded);
    }
    boolean isBoots = main.getName().startsWith(BootLaunch.CLASSIC);
    if (!isBoots || !BootLaunch.run(main, command.arguments)) {
      run(main, helper, command.arguments);
    }
  }

  /** Fails in the words of {@code java}, which checks the file before it starts a JVM. */
  private static ZipFile open(String jar) throws LaunchException {
    try {
      return new ZipFile(jar);
    } catch (ZipException e) {
      throw new LaunchException("Error: Invalid or corrupt jarfile " + jar);
    } catch (IOException e) {
      throw new LaunchException("Error: Unable to access jarfile " + jar);
    }
  }

  /** As {@code java} does, by what the helper has found out about the method. */
  private static void run(Class<?> main, Class<?> helper, String[] arguments) throws Throwable {
    boolean isStatic = true;
    boolean takesArguments = true;
    try {
      if (Runtime.version().feature() == 21) {
        Method chosen = mainMethodOn21(main);
        isStatic = Modifier.isStatic(chosen.getModifiers());
        takesArguments = chosen.getParameterCount() > 0;
      } else {
        isStatic = (Boolean) Internals.require(helper, null, "isStaticMain", "Z");
        takesArguments = !(Boolean) Internals.require(helper, null, "noArgMain", "Z");
      }
    } catch (NoSuchFieldError ignored) {
      // This JDK knows one kind of main method.
    }
    Object receiver = isStatic ? null : Internals.invoke(main, null, "<init>", "()V");
    String descriptor = takesArguments ? "([Ljava/lang/String;)V" : "()V";
    Internals.invoke(main, receiver, "main", descriptor, (Object) arguments);
  }

  private static Method mainMethodOn21(Class<?> main) {
    Class<?> finder = Internals.type("jdk.internal.misc.MainMethodFinder");
    String descriptor = "(Ljava/lang/Class;)Ljava/lang/reflect/Method;";
    return (Method)
        Objects.requireNonNull(Internals.invoke(finder, null, "findMainMethod", descriptor, main));
  }

  private static String mainClassOf(String folder) throws LaunchException {
    try (InputStream manifest = new FileInputStream(new File(folder, JarFile.MANIFEST_NAME))) {
      String name = new Manifest(manifest).getMainAttributes().getValue("Main-Class");
      if (name != null) {
        return name.trim();
      }
    } catch (IOException e) {
      throw new LaunchException(
          "Error: Invalid or corrupt jarfile " + folder + "\nCaused by: " + e);
    }
    throw new LaunchException("no main manifest attribute, in " + folder);
  }
}
