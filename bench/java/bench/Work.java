package bench;

/** What is measured: a verb applied to each name of a list, under a clock. */
enum Work {
  OPEN(Clock.FRESH, "miss", Names.ONE_ABSENT),
  OPEN_SECOND(Clock.SECOND, "miss", Names.ONE_ABSENT),
  MISS(Clock.OPENED, "miss", Names.ABSENT),
  STREAM(Clock.FRESH, "stream", Names.FILES),
  SKIP(Clock.OPENED, "skip", Names.LARGE_ENTRY),
  SKIP_TO_END(Clock.OPENED, "skip-to-end", Names.LARGE_ENTRY),
  LOAD(Clock.FRESH, "load", Names.CLASSES),
  LINK(Clock.FRESH, "link", Names.CLASSES),
  TWO_THREADS(Clock.FRESH, "load-on-two-threads", Names.CLASSES),
  RESOURCE(Clock.FRESH, "resource", Names.SOME_FILES),
  RESOURCES(Clock.FRESH, "resources", Names.SOME_FILES),
  CONNECT(Clock.FRESH, "connect", Names.SOME_FILES),
  SERVICES(Clock.FRESH, "services", Names.SERVICE),
  WARM_OPEN(Clock.REOPEN, "miss", Names.ONE_ABSENT),
  WARM_MISS(Clock.STEADY, "miss", Names.SOME_ABSENT),
  WARM_STREAM(Clock.STEADY, "stream", Names.SOME_FILES),
  WARM_RESOURCE(Clock.STEADY, "resource", Names.SOME_FILES),
  MEMORY(Clock.MEMORY, "miss", Names.ONE_ABSENT),
  REACH_MAIN(Clock.PROCESS, "load", Names.NONE),
  START_AND_LOAD(Clock.PROCESS, "load", Names.CLASSES),
  RUN(Clock.PROCESS, "run", Names.PROGRAM),
  WHICH(Clock.PROCESS, "which", Names.SERVICE),
  CONFLICTS(Clock.PROCESS, "conflicts", Names.NONE);

  /** What a measurement covers. */
  enum Clock {
    /** From before the loader's first class is touched to the last answer, in a fresh JVM. */
    FRESH,
    /** The same, but from after the loader's first miss. */
    OPENED,
    /** A new loader's work, while an earlier one that has missed once is still open. */
    SECOND,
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

  final Clock clock;
  final String verb;
  final Names names;

  Work(Clock clock, String verb, Names names) {
    this.clock = clock;
    this.verb = verb;
    this.names = names;
  }
}
