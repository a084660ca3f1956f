package ferroloader;

import ferroloader.bridge.Cleanup;
import ferroloader.search.SearchPath;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link NativeClassLoader}. Places are searched in the order that they are added. Unless
 * told otherwise, the loader is parent-first below the system class loader.
 */
@SuppressWarnings("exports") // Users need not have the nullness annotations.
public final class LoaderBuilder {
  private final List<Place> places = new ArrayList<>();
  private final List<String> shared = new ArrayList<>();
  private @Nullable String name;
  private @Nullable ClassLoader parent;
  private boolean hasParent;
  private boolean isChildFirst;
  private boolean isIsolated;
  private @Nullable Path profile;

  LoaderBuilder() {}

  /**
   * Adds directories and jars; the file system tells which is which. {@code lib/*} stands for the
   * jars in {@code lib}, as with {@link #addJarsIn}.
   *
   * @param paths each must exist and be readable
   * @return this builder
   */
  public LoaderBuilder add(Path... paths) {
    for (Path path : paths) {
      places.add(Place.path(path));
    }
    return this;
  }

  /**
   * Adds URLs. A {@code file:} URL counts as its path, with or without a last slash.
   *
   * @param urls of any scheme that {@link java.net.URLClassLoader} accepts
   * @return this builder
   */
  public LoaderBuilder add(URL... urls) {
    for (URL url : urls) {
      places.add(Place.url(url));
    }
    return this;
  }

  /**
   * Adds the jars in a folder, sorted by name.
   *
   * @param folder must exist and be readable
   * @return this builder
   */
  public LoaderBuilder addJarsIn(Path folder) {
    places.add(Place.jarsIn(folder));
    return this;
  }

  /**
   * Adds a Spring Boot application, read in place: its classes folder, its root, then its nested
   * jars in the order of {@code classpath.idx}.
   *
   * @param path a Boot jar or war, packed or exploded; any other jar or directory is added as it is
   * @return this builder
   */
  public LoaderBuilder addApplication(Path path) {
    places.add(Place.application(path));
    return this;
  }

  /**
   * Adds a class path as {@code java -cp} reads it: with wildcards, and passing over what is
   * missing.
   *
   * @param classPath elements between {@link java.io.File#pathSeparator}s
   * @return this builder
   */
  public LoaderBuilder addClassPath(String classPath) {
    places.add(Place.classPath(classPath));
    return this;
  }

  /**
   * Names the loader.
   *
   * @param name shown in stack traces and messages
   * @return this builder
   */
  public LoaderBuilder name(String name) {
    this.name = name;
    return this;
  }

  /**
   * Sets the parent.
   *
   * @param parent null for the bootstrap loader
   * @return this builder
   */
  public LoaderBuilder parent(@Nullable ClassLoader parent) {
    this.parent = parent;
    hasParent = true;
    return this;
  }

  /**
   * Puts the loader's own classes and resources before the parent's. The JDK's still come first.
   *
   * @return this builder
   */
  public LoaderBuilder childFirst() {
    isChildFirst = true;
    return this;
  }

  /**
   * Hides the parent's classes, resources and service files, except for what is {@linkplain #share
   * shared}. The JDK and its services stay visible.
   *
   * @return this builder
   */
  public LoaderBuilder isolated() {
    isIsolated = true;
    return this;
  }

  /**
   * Takes packages, and those below them, from the parent even if the loader has a copy. What the
   * parent lacks in them still comes from the loader.
   *
   * @param packages names such as {@code com.host.api}
   * @return this builder
   * @throws IllegalArgumentException if one is no package name
   */
  public LoaderBuilder share(String... packages) {
    for (String name : packages) {
      if (name.isEmpty() || name.endsWith(".") || name.contains("/") || name.contains("*")) {
        throw new IllegalArgumentException(
            "Not a package name such as com.host.api: \"" + name + "\"");
      }
      shared.add(name);
    }
    return this;
  }

  /**
   * Records the classes that a run loads, and has later runs load and link them ahead, on another
   * thread. A stale, damaged or unwritable file changes no result.
   *
   * @param file saved when the loader is closed or the JVM exits
   * @return this builder
   */
  public LoaderBuilder profile(Path file) {
    profile = Objects.requireNonNull(file);
    return this;
  }

  /**
   * Opens the places and makes the loader.
   *
   * @return a new loader
   * @throws IOException naming the first place that is missing or unreadable
   */
  public NativeClassLoader build() throws IOException {
    ClassLoader above = hasParent ? parent : ClassLoader.getSystemClassLoader();
    boolean isPlugin = isChildFirst || isIsolated;
    if (!isPlugin && profile == null && Place.arePlain(places) && !Engine.isAvailable()) {
      return new NativeClassLoader(name, Place.plainUrls(places), above);
    }
    SearchPath search = Place.open(places);
    Delegation delegation =
        isPlugin ? PluginDelegation.of(above, search, isIsolated, shared) : new Delegation(above);
    Profile warmStart = profile == null ? null : new Profile(profile.toFile(), search.index());
    NativeClassLoader loader =
        new NativeClassLoader(name, above, new Engine(search, delegation, warmStart));
    if (warmStart != null) {
      warmStart.start(loader);
      Cleanup.register(loader, warmStart);
    }
    return loader;
  }
}
