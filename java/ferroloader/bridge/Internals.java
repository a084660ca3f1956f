package ferroloader.bridge;

import java.net.URL;
import java.net.URLStreamHandler;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Members of the JDK that are not public, reached through JNI, which needs no {@code --add-opens}.
 * Each method throws a {@link LinkageError} on a JDK that lacks the member. Values must be of the
 * descriptor's types: objects, and where it says so {@code boolean}s and {@code int}s.
 */
public final class Internals {
  public static final String CLASS_PATH = "Ljdk/internal/loader/URLClassPath;";
  public static final String HANDLER = "Ljava/net/URLStreamHandler;";

  private Internals() {}

  /** A class of the bootstrap loader. */
  public static Class<?> type(String name) {
    try {
      return Class.forName(name, false, null);
    } catch (ClassNotFoundException e) {
      throw new NoClassDefFoundError(name);
    }
  }

  /** A field; a static one if there is no target. */
  public static @Nullable Object get(
      Class<?> owner, @Nullable Object target, String name, String descriptor) {
    return Native.getField(owner, target, name, descriptor);
  }

  /** A field that is never null. */
  public static Object require(
      Class<?> owner, @Nullable Object target, String name, String descriptor) {
    return Objects.requireNonNull(get(owner, target, name, descriptor), name);
  }

  public static void set(
      Class<?> owner, Object target, String name, String descriptor, Object value) {
    Native.setField(owner, Objects.requireNonNull(target), name, descriptor, value);
  }

  /**
   * Calls a method, or without a target a static one or {@code <init>}. Throws what that throws.
   */
  public static @Nullable Object invoke(
      Class<?> owner,
      @Nullable Object target,
      String name,
      String descriptor,
      Object... arguments) {
    return Native.invoke(owner, target, name, descriptor, arguments);
  }

  public static URLStreamHandler handlerOf(URL url) {
    return (URLStreamHandler) require(URL.class, url, "handler", HANDLER);
  }

  /** The list that the {@code getURLs} of one of the JDK's {@code URLClassPath}s copies. */
  public static List<?> urlsOf(Object classPath) {
    Class<?> type = type("jdk.internal.loader.URLClassPath");
    try {
      return (List<?>) require(type, classPath, "path", "Ljava/util/ArrayList;");
    } catch (NoSuchFieldError renamedAfter25) {
      return (List<?>) require(type, classPath, "searchPath", "Ljava/util/ArrayList;");
    }
  }
}
