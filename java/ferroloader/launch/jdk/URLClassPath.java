package ferroloader.launch.jdk;

import java.io.IOException;
import java.net.URL;
import java.net.URLStreamHandlerFactory;
import java.security.AccessControlContext;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of {@code jdk.internal.loader.URLClassPath} up to JDK 23, and from 24 on. */
@SuppressWarnings("removal")
public class URLClassPath {
  public URLClassPath(URL[] urls) {}

  public URLClassPath(URL[] urls, @Nullable URLStreamHandlerFactory factory) {}

  public URLClassPath(URL[] urls, @Nullable AccessControlContext context) {}

  public URLClassPath(
      URL[] urls,
      @Nullable URLStreamHandlerFactory factory,
      @Nullable AccessControlContext context) {}

  public native URL[] getURLs();

  public native void addURL(@Nullable URL url);

  public native List<IOException> closeLoaders();

  public native @Nullable Resource getResource(String name);

  public native @Nullable Resource getResource(String name, boolean isChecked);

  public native @Nullable URL findResource(String name);

  public native @Nullable URL findResource(String name, boolean isChecked);

  public native Enumeration<URL> findResources(String name);

  public native Enumeration<URL> findResources(String name, boolean isChecked);
}
