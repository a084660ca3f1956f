package ferroloader;

/**
 * Where one copy of a class file or resource is.
 *
 * @param name the name that it is asked for by, such as {@code p/A.class}
 * @param element the path of the jar or directory; {@code app.jar!/BOOT-INF/lib/x.jar} if it is
 *     nested
 * @param entry its own name in there, which differs from {@code name} in a multi-release jar
 */
public record Location(String name, String element, String entry) {
  @Override
  public String toString() {
    return element + " (" + entry + ")";
  }
}
