import ferroloader.ClassPath;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.NullMarked;

/** A class loader of one's own, whose bytes come from Rust. */
@NullMarked
public class MClasLoader extends ClassLoader {
  private final ClassPath classPath;

  /** Serves the folder that {@code -Dhello.classes} names, which is not on the class path. */
  public MClasLoader() throws IOException {
    classPath = ClassPath.open(Path.of(System.getProperty("hello.classes", "classes")));
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = classPath.readClass(name);
    return defineClass(name, bytes, 0, bytes.length);
  }

  /** Loads {@code TestClass} through the thread's context loader and calls it. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Thread.currentThread().setContextClassLoader(new MClasLoader());
    ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();

    Class<?> testClass = Class.forName("TestClass", true, contextLoader);
    Object instance = testClass.getConstructor().newInstance();
    testClass.getMethod("say", String.class).invoke(instance, "hello world");

    System.out.println(contextLoader);
    System.out.println(contextLoader.getParent());
  }
}
