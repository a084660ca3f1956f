package ferroloader;

import java.net.URL;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** The rule that all the classes of a sealed package come from one place. */
final class Sealing {
  private Sealing() {}

  /** Fails if a class from {@code location} may not join a package that is already defined. */
  static void check(Package defined, @Nullable Manifest manifest, URL location) {
    String name = defined.getName();
    if (defined.isSealed() && !defined.isSealed(location)) {
      throw new SecurityException(
          "sealing violation: package "
              + name
              + " is sealed, so "
              + location
              + " cannot add to it");
    }
    if (!defined.isSealed() && manifest != null && seals(manifest, name)) {
      throw new SecurityException(
          "sealing violation: "
              + location
              + " seals package "
              + name
              + ", which has other classes");
    }
  }

  private static boolean seals(Manifest manifest, String packageName) {
    Attributes section = manifest.getAttributes(packageName.replace('.', '/') + "/");
    boolean hasOwnSay = section != null && section.containsKey(Attributes.Name.SEALED);
    Attributes deciding = hasOwnSay ? section : manifest.getMainAttributes();
    return Boolean.parseBoolean(deciding.getValue(Attributes.Name.SEALED));
  }
}
