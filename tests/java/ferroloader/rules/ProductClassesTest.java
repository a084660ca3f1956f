package ferroloader.rules;

import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.NativeClassLoader;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for all the classes in the jar, and how few of them a first lookup needs. */
class ProductClassesTest {
  /** A fresh JVM reads, parses and verifies each, so raise this only for a measured gain. */
  private static final int MOST_CLASSES_FOR_A_LOOKUP = 26;

  @TempDir Path folder;

  @Test
  void firstLookupLoadsFewOfOurClassesAndSpinsNoLambda() throws IOException {
    List<String> loaded = logOfAFirstLookup("class+load");
    List<String> ours = loaded.stream().filter(line -> line.startsWith("ferroloader.")).toList();
    assertTrue(ours.stream().anyMatch(line -> line.contains(".NativeClassLoader ")));
    assertTrue(ours.size() <= MOST_CLASSES_FOR_A_LOOKUP, String.join("\n", ours));
    assertEquals(List.of(), ours.stream().filter(line -> line.contains("$$Lambda")).toList());
  }

  @Test
  void everyNativeMethodIsBoundWhenTheLibraryLoads() throws Exception {
    Set<String> unbound = new TreeSet<>();
    for (Class<?> type : productClasses()) {
      // The engine binds its own method when it starts, and has stubs of the JDK's to compile
      // against.
      boolean isEngines = type.getName().startsWith("ferroloader.launch.");
      for (Method method : type.getDeclaredMethods()) {
        if (!isEngines && Modifier.isNative(method.getModifiers())) {
          unbound.add(type.getName() + "." + method.getName());
        }
      }
    }
    assertNotEquals(Set.of(), unbound);
    for (String line : logOfAFirstLookup("jni+resolve=debug")) {
      unbound.remove(line.replaceFirst("^\\[\\S+ (JNI )?native method ([\\w.$]+).*", "$2"));
    }
    assertEquals(Set.of(), unbound);
  }

  /** OpenJ9 takes the monitor of any loader that is not, for all that is delegated through it. */
  @Test
  void everyClassLoaderIsParallelCapable() throws IOException {
    Jvm.current()
        .options("--add-opens=java.base/java.lang=ALL-UNNAMED")
        .options("-Dferroloader.jar=" + Jvm.productJar())
        .runMain(ParallelCapable.class)
        .assertSuccess();
  }

  static final class ParallelCapable {
    public static void main(String[] arguments) throws Exception {
      Method isRegistered =
          Class.forName("java.lang.ClassLoader$ParallelLoaders")
              .getDeclaredMethod("isRegistered", Class.class);
      isRegistered.setAccessible(true);
      List<Class<?>> loaders =
          productClasses().stream().filter(ClassLoader.class::isAssignableFrom).toList();
      assertTrue(loaders.contains(NativeClassLoader.class));
      for (Class<?> loader : loaders) {
        if (loader.getSimpleName().equals("Launcher")) {
          continue; // It defines only our own classes, and is nobody's parent.
        }
        assertEquals(true, isRegistered.invoke(null, Class.forName(loader.getName())), "" + loader);
      }
    }
  }

  private List<String> logOfAFirstLookup(String tags) throws IOException {
    Path program =
        Javac.compile(
                """
                public class Main {
                  public static void main(String[] jar) throws Exception {
                    java.net.URL[] urls = {new java.io.File(jar[0]).toURI().toURL()};
                    new ferroloader.NativeClassLoader(urls).loadClass("p.A");
                  }
                }
                """)
            .writeTo(folder.resolve("main.jar"));
    return Jvm.current()
        .options("-Xlog:" + tags + ":stdout:none")
        .classPath(program, Jvm.productJar())
        .run("Main", marker("a").writeTo(folder.resolve("a.jar")).toString())
        .assertSuccess()
        .lines();
  }

  private static List<Class<?>> productClasses() throws IOException, ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    try (ZipFile jar = new ZipFile(Jvm.productJar().toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("ferroloader/[\\w/$]+\\.class")) {
          String name = entry.getName().replace(".class", "").replace('/', '.');
          classes.add(Class.forName(name, false, NativeClassLoader.class.getClassLoader()));
        }
      }
    }
    return classes;
  }
}
