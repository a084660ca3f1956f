package ferroloader.launcher;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A program's entry point, chosen by the rules of the running Java version. */
final class MainMethod {
  /** From Java 25 on, {@code main} need not be public or static, or take arguments. */
  private static final boolean RELAXED = Runtime.version().feature() >= 25;

  private final Class<?> mainClass;
  private final Method method;
  private final @Nullable Constructor<?> constructor;

  /** Loads and checks the class, and runs none of its code. */
  MainMethod(String className, ClassLoader loader) throws LaunchException {
    mainClass = load(className.replace('/', '.'), loader);
    try {
      method = choose();
      constructor = Modifier.isStatic(method.getModifiers()) ? null : constructor();
    } catch (LinkageError e) {
      throw failure("Unable to initialize main class " + mainClass.getName(), e);
    }
  }

  /** Runs the program, and throws what it throws. */
  void invoke(String[] arguments) throws Throwable {
    // Calling an inherited static method would initialise only the class that declares it.
    Class.forName(mainClass.getName(), true, mainClass.getClassLoader());
    method.trySetAccessible();
    try {
      Object receiver = constructor == null ? null : constructor.newInstance();
      method.invoke(
          receiver, method.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private static Class<?> load(String name, ClassLoader loader) throws LaunchException {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw failure("Could not find or load main class " + name, e);
    } catch (LinkageError e) {
      throw failure("LinkageError occurred while loading main class " + name, e);
    }
  }

  private Method choose() throws LaunchException {
    Method main = find(String[].class);
    if (RELAXED && (main == null || !isCallable(main))) {
      main = find();
    }
    if (main == null || !isCallable(main)) {
      throw new LaunchException(
          "Error: Main method not found in class "
              + mainClass.getName()
              + ", which needs a public static void main(String[] args)");
    }
    return main;
  }

  private @Nullable Method find(Class<?>... parameters) {
    try {
      return mainClass.getMethod("main", parameters);
    } catch (NoSuchMethodException notPublic) {
      for (Class<?> type = mainClass; RELAXED && type != null; type = type.getSuperclass()) {
        try {
          return type.getDeclaredMethod("main", parameters);
        } catch (NoSuchMethodException ignored) {
          // It may be inherited.
        }
      }
      return null;
    }
  }

  private static boolean isCallable(Method main) {
    int modifiers = main.getModifiers();
    return main.getReturnType() == void.class
        && (RELAXED ? !Modifier.isPrivate(modifiers) : Modifier.isStatic(modifiers));
  }

  private Constructor<?> constructor() throws LaunchException {
    for (Constructor<?> candidate : mainClass.getDeclaredConstructors()) {
      if (candidate.getParameterCount() == 0
          && !Modifier.isPrivate(candidate.getModifiers())
          && !Modifier.isAbstract(mainClass.getModifiers())) {
        candidate.trySetAccessible();
        return candidate;
      }
    }
    throw new LaunchException(
        "Error: The main method of "
            + mainClass.getName()
            + " is not static, so the class must be concrete"
            + " and have a non-private constructor without parameters");
  }

  private static LaunchException failure(String problem, Throwable cause) {
    StringBuilder message = new StringBuilder("Error: " + problem + "\nCaused by: " + cause);
    // These name the damaged entry or the skipped jar.
    if (cause.getCause() != null) {
      message.append("\nCaused by: ").append(cause.getCause());
    }
    for (Throwable skipped : cause.getSuppressed()) {
      message.append("\nSuppressed: ").append(skipped);
    }
    return new LaunchException(message.toString());
  }
}
