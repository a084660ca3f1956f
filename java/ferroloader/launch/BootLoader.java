package ferroloader.launch;

import ferroloader.NativeClassLoader;
import ferroloader.bridge.Settings;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Defines a Spring Boot application's classes, in the place of Boot's own loader. */
final class BootLoader extends NativeClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** An exploded application's manifest, which Boot gives to packages that have none. */
  private final @Nullable Manifest rootManifest;

  /** Held while a package is made from a manifest, which ends in the overload without one. */
  private final Object withManifest = new Object();

  private BootLoader(URLClassLoader boots, @Nullable Manifest rootManifest) {
    super(boots.getURLs(), boots.getParent());
    this.rootManifest = rootManifest;
  }

  /** Only where needed: {@code addURL} compares every pair of URLs, which is slow for Boot's. */
  private BootLoader(URLClassLoader boots, @Nullable Manifest rootManifest, Path profile)
      throws IOException {
    super(builder().parent(boots.getParent()).profile(profile));
    this.rootManifest = rootManifest;
    // The builder would refuse a missing file, which Boot passes over.
    for (URL url : boots.getURLs()) {
      addURL(url);
    }
  }

  static ClassLoader inPlaceOf(URLClassLoader boots, @Nullable Manifest rootManifest)
      throws IOException {
    String profile = Settings.get("profile", "");
    return profile.isEmpty()
        ? new BootLoader(boots, rootManifest)
        : new BootLoader(boots, rootManifest, Path.of(profile));
  }

  @Override
  protected Package definePackage(String name, Manifest manifest, @Nullable URL location) {
    synchronized (withManifest) {
      return super.definePackage(name, manifest, location);
    }
  }

  @Override
  protected Package definePackage(
      String name,
      @Nullable String specTitle,
      @Nullable String specVersion,
      @Nullable String specVendor,
      @Nullable String title,
      @Nullable String version,
      @Nullable String vendor,
      @Nullable URL sealBase) {
    return rootManifest == null || Thread.holdsLock(withManifest)
        ? super.definePackage(
            name, specTitle, specVersion, specVendor, title, version, vendor, sealBase)
        : definePackage(name, rootManifest, sealBase);
  }
}
