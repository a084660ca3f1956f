package ferroloader.launcher;

import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The system loader without the launcher's own jar. That leaves what {@code java} shows a program
 * beside its class path: the JDK and the jars of agents, which instrumented code calls into.
 */
final class AgentClasses extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final String launcherUrlPrefix =
      "jar:" + AgentClasses.class.getProtectionDomain().getCodeSource().getLocation() + "!/";

  AgentClasses() {
    super(getSystemClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("ferroloader.")) {
      throw new ClassNotFoundException(name);
    }
    return getParent().loadClass(name);
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL first = getParent().getResource(name);
    if (first == null || !isLaunchers(first)) {
      return first;
    }
    try {
      Enumeration<URL> others = getResources(name);
      return others.hasMoreElements() ? others.nextElement() : null;
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    List<URL> visible = new ArrayList<>();
    for (URL url : Collections.list(getParent().getResources(name))) {
      if (!isLaunchers(url)) {
        visible.add(url);
      }
    }
    return Collections.enumeration(visible);
  }

  private boolean isLaunchers(URL url) {
    return url.toString().startsWith(launcherUrlPrefix);
  }
}
