package bench;

/** What is measured: a verb applied to each name of a list, under a clock. */
enum Work {
  OPEN("Construct and miss once", Clock.FRESH, "miss", Names.ONE_ABSENT),
  MISS("Class misses", Clock.FRESH, "miss", Names.ABSENT),
  OPENED_MISS("Class misses, loader already open", Clock.OPENED, "miss", Names.ABSENT),
  STREAM("Read the classes as streams", Clock.FRESH, "stream", Names.FILES),
  LOAD("Load the classes", Clock.FRESH, "load", Names.CLASSES),
  UNSIGNED_STREAM("Streams, signed jars left out", Clock.FRESH, "stream", Names.UNSIGNED_FILES),
  UNSIGNED_LOAD("Load, signed jars left out", Clock.FRESH, "load", Names.UNSIGNED_CLASSES),
  TWO_THREADS("Load the classes, two threads", Clock.FRESH, "load-on-two-threads", Names.CLASSES),
  RESOURCE("getResource", Clock.FRESH, "resource", Names.SOME_FILES),
  RESOURCES("getResources", Clock.FRESH, "resources", Names.SOME_FILES),
  CONNECT("URL connections", Clock.FRESH, "connect", Names.SOME_FILES),
  SERVICES("ServiceLoader", Clock.FRESH, "services", Names.SERVICE),
  WARM_OPEN("Construct, miss and close, warm", Clock.REOPEN, "miss", Names.ONE_ABSENT),
  WARM_MISS("Class misses, warm", Clock.STEADY, "miss", Names.SOME_ABSENT),
  WARM_STREAM("Streams, warm", Clock.STEADY, "stream", Names.SOME_FILES),
  WARM_RESOURCE("getResource, warm", Clock.STEADY, "resource", Names.SOME_FILES),
  MEMORY("Memory of an open class path", Clock.MEMORY, "miss", Names.ONE_ABSENT),
  MAIN("Reach main", Clock.PROCESS, "load", Names.NONE),
  START("Reach main and load the classes", Clock.PROCESS, "load", Names.CLASSES),
  RUN("The whole program", Clock.PROCESS, "run", Names.PROGRAM),
  WHICH("which", Clock.PROCESS, "which", Names.SERVICE),
  CONFLICTS("conflicts", Clock.PROCESS, "conflicts", Names.NONE);

  /** What a measurement covers. */
  enum Clock {
    /** From before the loader's first class is touched to the last answer, in a fresh JVM. */
    FRESH,
    /** The same, but from after the loader's first miss. */
    OPENED,
    /** The whole process, from its start to its exit. */
    PROCESS,
    /** One pass over the names on an open loader, under JMH. */
    STEADY,
    /** The same with a new loader for each pass. */
    REOPEN,
    /** Megabytes of live heap and native memory. */
    MEMORY;

    boolean usesJmh() {
      return this == STEADY || this == REOPEN;
    }
  }

  final String label;
  final Clock clock;
  final String verb;
  final Names names;

  Work(String label, Clock clock, String verb, Names names) {
    this.label = label;
    this.clock = clock;
    this.verb = verb;
    this.names = names;
  }
}
