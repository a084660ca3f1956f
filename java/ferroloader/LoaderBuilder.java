package ferroloader;

import ferroloader.bridge.Native;
import ferroloader.bridge.NativeLibrary;
import ferroloader.loading.Blueprint;
import ferroloader.loading.Delegation;
import ferroloader.loading.NativeLibraries;
import ferroloader.loading.PluginDelegation;
import ferroloader.loading.Transformation;
import ferroloader.source.Place;
import ferroloader.source.Place.Kind;
import ferroloader.source.Search;
import java.io.File;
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
  private final List<ClassTransformer> transformers = new ArrayList<>();
  private final List<File> libraryFolders = new ArrayList<>();
  private @Nullable String name;
  private @Nullable ClassLoader parent;
  private boolean hasParent;
  private boolean isChildFirst;
  private boolean isIsolated;
  private @Nullable Path profile;

  LoaderBuilder() {}

  /**
   * Adds directories and jars; the file system tells which is which. {@code lib/*} stands for the
   * jars in {@code lib}, as with {@link #addJarsIn}; Windows has no such {@code Path}, so portable
   * code calls that method or {@link #addClassPath}.
   *
   * @param paths each must exist and be readable
   * @return this builder
   */
  public LoaderBuilder add(Path... paths) {
    for (Path path : paths) {
      places.add(new Place(Kind.PATH, path));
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
      places.add(Place.of(url));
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
    places.add(new Place(Kind.JARS_IN, folder));
    return this;
  }

  /**
   * Adds a Spring Boot application: its classes, its root, then its nested jars in the order of
   * {@code classpath.idx}. A packed one is unpacked to a private folder, which goes with the
   * loader.
   *
   * @param path a Boot jar or war, packed or exploded; any other jar or directory is added as it is
   * @return this builder
   */
  public LoaderBuilder addApplication(Path path) {
    places.add(new Place(Kind.APPLICATION, path));
    return this;
  }

  /**
   * Adds a plugin as people ship one: its {@code classes/}, its own jars, then those in its {@code
   * lib/}. A zip is unpacked to a private folder, which goes with the loader.
   *
   * @param path a jar; or a folder or a zip with those parts, also under one top-level folder
   * @return this builder
   */
  public LoaderBuilder addPlugin(Path path) {
    places.add(new Place(Kind.PLUGIN, path));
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
    places.add(new Place(Kind.CLASS_PATH, classPath));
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
   * Lets {@code System.loadLibrary} in the loader's classes find the libraries in a folder. Each
   * loader gets a copy of its own, so a reload never finds one loaded already.
   *
   * @param folder must exist and be readable
   * @return this builder
   */
  public LoaderBuilder nativeLibraries(Path folder) {
    libraryFolders.add(folder.toFile().getAbsoluteFile());
    return this;
  }

  /**
   * Rewrites the loader's classes before they are defined. Signatures are still verified, but no
   * class of such a loader has signers.
   *
   * @param transformer gets what the one that was added before it returns
   * @return this builder
   */
  public LoaderBuilder transform(ClassTransformer transformer) {
    transformers.add(Objects.requireNonNull(transformer));
    return this;
  }

  /**
   * Records the classes that a run loads, and has later runs read their bytes ahead, on another
   * thread. Nothing is defined ahead, so no file changes any result.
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
    return new NativeClassLoader(this);
  }

  Blueprint prepare() throws IOException {
    ClassLoader above = hasParent ? parent : ClassLoader.getSystemClassLoader();
    boolean isPlugin = isChildFirst || isIsolated;
    boolean isPlain =
        !isPlugin && transformers.isEmpty() && libraryFolders.isEmpty() && Place.arePlain(places);
    if (isPlain && !NativeLibrary.isAvailable()) {
      return new Blueprint(
          name, above, Place.plainUrls(places), null, new Delegation(above), null, null);
    }
    NativeLibraries.check(libraryFolders);
    Search search = Place.open(places);
    if (profile != null) {
      Native.useProfile(search.handle, profile.toFile().getAbsolutePath(), false);
    }
    return new Blueprint(
        name,
        above,
        search.urls(),
        search,
        isPlugin ? new PluginDelegation(above, search, isIsolated, shared) : new Delegation(above),
        transformers.isEmpty() ? null : new Transformation(List.copyOf(transformers)),
        libraryFolders.isEmpty() ? null : new NativeLibraries(libraryFolders, search));
  }
}
