package ferroloader;

import ferroloader.search.SearchPath;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Serves the ordinary class path natively, for programs that ask the system class loader. Start the
 * JVM with {@code -Djava.system.class.loader=ferroloader.SystemLoader} and this jar on the class
 * path. {@code -Dferroloader.profile=FILE} adds a warm start.
 */
public final class SystemLoader extends NativeClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final @Nullable Profile profile;

  /**
   * Called by the JVM, which is not fully started yet: no cleaner, logger or service is available.
   *
   * @param parent the JDK's application loader
   */
  public SystemLoader(ClassLoader parent) {
    this(parent, engine(parent));
  }

  private SystemLoader(ClassLoader parent, Engine engine) {
    super("ferroloader", parent, engine);
    profile = engine.profile;
  }

  private static Engine engine(ClassLoader parent) {
    SearchPath search = new SearchPath(null, false);
    String classPath = System.getProperty("java.class.path", "");
    // An empty class path is the working directory, except where a module is launched.
    if (!classPath.isEmpty() || System.getProperty("jdk.module.main") == null) {
      search.addClassPath(classPath);
    }
    String file = System.getProperty("ferroloader.profile");
    Profile profile = file == null ? null : new Profile(new File(file), search.index());
    return new Engine(search, new SystemDelegation(parent), profile);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (profile != null) {
      profile.start(this);
    }
    return super.loadClass(name, resolve);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    Enumeration<URL> urls = super.getResources(name);
    if (!SystemDelegation.HAS_MODULE_PATH) {
      return urls;
    }
    // The parent was asked for its modules, and has named the class path's copies too.
    Map<String, URL> distinct = new LinkedHashMap<>();
    for (URL url : Collections.list(urls)) {
      distinct.putIfAbsent(url.toString(), url);
    }
    return Collections.enumeration(distinct.values());
  }

  /** Called by the JVM for each agent's jar. */
  void appendToClassPathForInstrumentation(String jar) throws IOException {
    if (profile != null) {
      profile.stopPreloading(); // A class loaded ahead would escape the agent's transformers.
    }
    addURL(new File(jar).getCanonicalFile().toURI().toURL());
  }
}
