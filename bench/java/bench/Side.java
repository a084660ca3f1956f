package bench;

/** Who does the work: one of our interfaces or, from {@link #URL} on, a peer. */
enum Side {
  CONSTRUCTOR("Constructor", "constructor"),
  CLASS_PATH("ClassPath", "class-path"),
  CHILD_FIRST("Child-first", "child-first"),
  ISOLATED("Isolated", "isolated"),
  NESTED("Nested jars", "nested"),
  PROFILE("Profile", "profile"),
  PROFILE_ARCHIVE("Profile and archive", "profile"),
  LAUNCHER("Launcher", "context"),
  FAT_LAUNCHER("Launcher, fat jar", "context"),
  SYSTEM_LOADER("SystemLoader", "context"),
  CLI("Command line", "none"),

  URL("URLClassLoader", "jdk"),
  URL_ARCHIVE("URLClassLoader with archive", "jdk"),
  QUARKUS("Quarkus", "quarkus"),
  JAVA("java -cp", "context"),
  JAVA_ARCHIVE("java -cp with archive", "context"),
  BOOT_LAUNCHER("Boot's launcher", "context"),
  CLASS_GRAPH("ClassGraph", "none"),
  FLOOR("Floor", "floor");

  final String label;

  /** The kind of loader that the probe opens. */
  final String loader;

  Side(String label, String loader) {
    this.label = label;
    this.loader = loader;
  }

  boolean isOurs() {
    return compareTo(URL) < 0;
  }

  /** The launcher gets native access from its manifest. */
  boolean needsNativeAccessFlag() {
    return isOurs() && this != LAUNCHER && this != FAT_LAUNCHER;
  }

  boolean usesArchive() {
    return this == PROFILE_ARCHIVE || this == URL_ARCHIVE || this == JAVA_ARCHIVE;
  }
}
