package bench;

/** Who does the work: one of our interfaces or, from {@link #URL} on, a peer. */
enum Side {
  LOADER(Launch.LIBRARY, "constructor"),
  SUBCLASS(Launch.LIBRARY, "subclass"),
  CLASS_PATH(Launch.LIBRARY, "class-path"),
  CHILD_FIRST(Launch.LIBRARY, "child-first"),
  ISOLATED(Launch.LIBRARY, "isolated"),
  NESTED(Launch.LIBRARY, "nested"),
  PROFILE(Launch.LIBRARY, "profile"),
  PROFILE_ARCHIVE(Launch.LIBRARY, "profile"),
  URL_UNDER_AGENT(Launch.NATIVE_AGENT, "jdk"),
  NATIVE_AGENT(Launch.NATIVE_AGENT),
  NATIVE_AGENT_ARCHIVE(Launch.NATIVE_AGENT),
  JAVA_AGENT(Launch.JAVA_AGENT),
  SYSTEM_LOADER(Launch.SYSTEM_LOADER),
  LAUNCHER(Launch.LAUNCHER),
  LAUNCHER_JAR(Launch.LAUNCHER),
  CLI(Launch.PLAIN),

  URL(Launch.PLAIN, "jdk"),
  URL_SUBCLASS(Launch.PLAIN, "jdk-subclass"),
  URL_ARCHIVE(Launch.PLAIN, "jdk"),
  QUARKUS(Launch.QUARKUS, "quarkus"),
  QUARKUS_ARCHIVE(Launch.QUARKUS, "quarkus"),
  JAVA(Launch.PLAIN),
  JAVA_ARCHIVE(Launch.PLAIN),
  JAVA_JAR(Launch.PLAIN),
  CLASS_GRAPH(Launch.PLAIN),
  FLOOR(Launch.PLAIN, "floor");

  /** What the JVM is started with. */
  enum Launch {
    PLAIN,
    QUARKUS,
    LIBRARY,
    SYSTEM_LOADER,
    JAVA_AGENT,
    NATIVE_AGENT,
    LAUNCHER
  }

  private static final String GIVEN_LOADER = "given";

  final Launch launch;

  /** The kind of loader that the probe uses. */
  final String loader;

  Side(Launch launch) {
    this(launch, GIVEN_LOADER);
  }

  Side(Launch launch, String loader) {
    this.launch = launch;
    this.loader = loader;
  }

  /** Otherwise the input is on the JVM's command line. */
  boolean constructsLoader() {
    return !loader.equals(GIVEN_LOADER);
  }

  boolean needsNativeAccessFlag() {
    return launch == Launch.LIBRARY
        || launch == Launch.SYSTEM_LOADER
        || launch == Launch.JAVA_AGENT;
  }

  boolean runsFatJar() {
    return name().endsWith("_JAR");
  }

  boolean usesArchive() {
    return name().endsWith("_ARCHIVE");
  }
}
