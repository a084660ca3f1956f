package ferroloader.launch;

import ferroloader.bridge.Internals;
import ferroloader.bridge.Native;
import ferroloader.bridge.Settings;
import ferroloader.launch.jdk.Resource;
import ferroloader.launch.jdk.URLClassPath;
import ferroloader.source.ForeignSource;
import ferroloader.source.Search;
import ferroloader.url.UrlText;
import java.io.IOException;
import java.net.URL;
import java.net.URLStreamHandler;
import java.net.URLStreamHandlerFactory;
import java.security.AccessControlContext;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a loader's {@code URLClassPath}. It finds and reads; the loader still delegates,
 * defines and seals, and URLs keep the JDK's handler. Each JDK calls the members that it has.
 */
@SuppressWarnings("removal")
public final class StandIn extends URLClassPath {
  /** Made by the first lookup. Written under this object's lock. */
  private volatile @Nullable Search search;

  /** Whether the superclass does the work for good. Guarded by this. */
  private boolean isLeftAlone;

  public StandIn(URL[] urls) {
    super(urls);
  }

  public StandIn(URL[] urls, @Nullable AccessControlContext context) {
    super(urls, context);
  }

  public StandIn(URL[] urls, @Nullable URLStreamHandlerFactory factory) {
    super(urls, factory);
    isLeftAlone = factory instanceof ForeignSource;
  }

  public StandIn(
      URL[] urls,
      @Nullable URLStreamHandlerFactory factory,
      @Nullable AccessControlContext context) {
    super(urls, factory, context);
    isLeftAlone = factory instanceof ForeignSource;
  }

  static @Nullable URLStreamHandler jarHandlerOf(Object classPath) {
    return (URLStreamHandler)
        Internals.get(URLClassPath.class, classPath, "jarHandler", Internals.HANDLER);
  }

  /** Null while the superclass does the work. */
  private @Nullable Search search() {
    Search made = search;
    return !Settings.isNativeAllowed() ? null : made != null ? made : start();
  }

  private @Nullable Search start() {
    // Outside the lock, since looking for the JVM's handler may load classes.
    URLStreamHandler own = jarHandlerOf(this);
    URLStreamHandler handler =
        own != null ? own : Internals.handlerOf(UrlText.parse("jar:file:/!/"));
    synchronized (this) {
      if (search == null && !isLeftAlone) {
        Search made = new Search(handler);
        made.follow(getURLs());
        made.watch(this);
        if (!Engine.profile.isEmpty()) {
          Native.useProfile(made.handle, Engine.profile, true);
        }
        search = made;
      }
      return search;
    }
  }

  @Override
  public @Nullable Resource getResource(String name) {
    Search own = search();
    return own == null ? super.getResource(name) : ClassResource.find(own, name);
  }

  @Override
  public @Nullable Resource getResource(String name, boolean isChecked) {
    Search own = search();
    return own == null ? super.getResource(name, isChecked) : ClassResource.find(own, name);
  }

  @Override
  public @Nullable URL findResource(String name) {
    Search own = search();
    return own == null ? super.findResource(name) : own.findResource(name);
  }

  @Override
  public @Nullable URL findResource(String name, boolean isChecked) {
    Search own = search();
    return own == null ? super.findResource(name, isChecked) : own.findResource(name);
  }

  @Override
  public Enumeration<URL> findResources(String name) {
    Search own = search();
    return own == null ? super.findResources(name) : own.findResources(name);
  }

  @Override
  public Enumeration<URL> findResources(String name, boolean isChecked) {
    Search own = search();
    return own == null ? super.findResources(name, isChecked) : own.findResources(name);
  }

  @Override
  public synchronized void addURL(@Nullable URL url) {
    super.addURL(url);
    Search made = search;
    if (made != null) {
      made.follow(getURLs());
    }
  }

  @Override
  public synchronized List<IOException> closeLoaders() {
    List<IOException> failures = new ArrayList<>(super.closeLoaders());
    isLeftAlone = true;
    Search made = search;
    try {
      if (made != null) {
        made.close();
      }
    } catch (IOException e) {
      failures.add(e);
    }
    return failures;
  }
}
