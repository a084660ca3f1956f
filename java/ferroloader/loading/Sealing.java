package ferroloader.loading;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** The rule that all the classes of a sealed package come from one place. */
public final class Sealing {
  private Sealing() {}

  /** Fails if a class from {@code location} may not join a package that is already defined. */
  public static void check(Package defined, @Nullable Manifest manifest, URL location) {
    String name = defined.getName();
    if (defined.isSealed() && !defined.isSealed(location)) {
      throw new SecurityException(
          "sealing violation: package "
              + name
              + " is sealed, so "
              + location
              + " cannot add to it");
    }
    // Spring Boot lets a nested jar join a package that the jar's manifest would have sealed.
    boolean mustBeFirst = !location.getProtocol().equals("jar");
    if (!defined.isSealed() && manifest != null && mustBeFirst && seals(manifest, name, location)) {
      throw new SecurityException(
          "sealing violation: "
              + location
              + " seals package "
              + name
              + ", which has other classes");
    }
  }

  private static boolean seals(Manifest manifest, String name, URL location) {
    boolean hasSection =
        !manifest.getEntries().isEmpty()
            && manifest.getAttributes(name.replace('.', '/') + "/") != null;
    return hasSection
        ? new Trial().seals(manifest, name, location)
        : Boolean.parseBoolean(manifest.getMainAttributes().getValue(Attributes.Name.SEALED));
  }

  /**
   * Only the JDK knows whether a signed jar's signatures cover a section, and refuses it if not.
   */
  private static final class Trial extends URLClassLoader {
    static {
      registerAsParallelCapable();
    }

    Trial() {
      super(new URL[0], null);
    }

    boolean seals(Manifest manifest, String name, URL location) {
      return definePackage(name, manifest, location).isSealed();
    }
  }
}
