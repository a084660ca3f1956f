package ferroloader.bridge;

import java.io.IOException;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/**
 * One version of a jar in Rust's store.
 *
 * @param id no other jar has had it
 * @param path the file on disk: for a nested jar, the outer one
 * @param label how messages name it
 * @param lastModified the file's, as of its opening
 * @param isSigned whether it has signature files
 */
public record JarFacts(long id, String path, String label, long lastModified, boolean isSigned) {
  /** A jar's manifest as Rust reads it, which passes over a line that the JDK would give up on. */
  public static Manifest manifest(long jar) throws IOException {
    Manifest manifest = new Manifest();
    Attributes section = manifest.getMainAttributes();
    Object[] pairs = Native.manifest(jar);
    for (int i = 0; i < pairs.length; i += 2) {
      String value = (String) pairs[i + 1];
      if (pairs[i] == null) {
        Attributes fresh = new Attributes();
        Attributes earlier = manifest.getEntries().putIfAbsent(value, fresh);
        section = earlier != null ? earlier : fresh;
        continue;
      }
      try {
        section.putValue((String) pairs[i], value);
      } catch (IllegalArgumentException ignored) {
        // No header can have that name.
      }
    }
    return manifest;
  }
}
