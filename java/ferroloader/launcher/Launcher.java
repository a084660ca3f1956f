package ferroloader.launcher;

import ferroloader.LoaderBuilder;
import ferroloader.NativeClassLoader;
import ferroloader.bridge.Applications;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Runs a program as {@code java} does, on a {@link NativeClassLoader}.
 *
 * <p>The launcher's classes use no lambdas, streams or regular expressions: in a fresh JVM the
 * first of each costs more than opening the class path.
 */
public final class Launcher {
  private Launcher() {}

  /** Throws what the program's {@code main} throws, so that the JVM reports it and exits alike. */
  public static void main(String[] args) throws Throwable {
    try {
      launch(new LaunchCommand(args));
    } catch (LaunchException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private static void launch(LaunchCommand command) throws Throwable {
    // The program comes before its agents' jars, as on the JVM's own class path.
    LoaderBuilder builder = NativeClassLoader.builder().parent(new AgentClasses()).childFirst();
    String profile = System.getProperty("ferroloader.profile", "");
    if (!profile.isEmpty()) {
      builder.profile(Path.of(profile));
    }

    ExecutableJar jar = command.isJar ? new ExecutableJar(command.target) : null;
    String classPath =
        jar != null ? command.target : Applications.withoutWildcards(command.classPath());
    // Never closed: other threads and shutdown hooks load classes after main returns.
    NativeClassLoader loader =
        build(jar != null ? jar.addTo(builder) : builder.addClassPath(classPath));
    String mainClass = jar != null ? jar.mainClass(loader) : command.target;

    System.setProperty("java.class.path", classPath);
    System.setProperty("sun.java.command", command.toString());
    Thread.currentThread().setContextClassLoader(loader);
    new MainMethod(mainClass, loader).invoke(command.arguments);
  }

  private static NativeClassLoader build(LoaderBuilder builder) throws LaunchException {
    try {
      return builder.build();
    } catch (IOException e) {
      throw new LaunchException("Error: " + e.getMessage());
    }
  }
}
