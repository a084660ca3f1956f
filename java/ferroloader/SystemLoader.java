package ferroloader;

import ferroloader.bridge.Internals;
import ferroloader.bridge.NativeLibrary;
import ferroloader.launch.Installer;

/**
 * Has the JDK's own loaders served natively, as the agent does. Start the JVM with {@code
 * -Djava.system.class.loader=ferroloader.SystemLoader} and this jar on the class path. It defines
 * nothing: every class is the application loader's.
 */
public final class SystemLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private volatile boolean isStarted;

  /**
   * Called by the JVM, which is not ready to have a class redefined until it asks for one.
   *
   * @param parent the JDK's application loader
   */
  public SystemLoader(ClassLoader parent) {
    super(parent);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!isStarted) {
      isStarted = true;
      Installer.startOrWarn();
    }
    return getParent().loadClass(name);
  }

  /** Called by the JVM for each agent's jar. */
  void appendToClassPathForInstrumentation(String jar) {
    NativeLibrary.load();
    String method = "appendToClassPathForInstrumentation";
    Internals.invoke(getParent().getClass(), getParent(), method, "(Ljava/lang/String;)V", jar);
  }
}
