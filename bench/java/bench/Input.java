package bench;

import org.jspecify.annotations.Nullable;

/** A class path. Its start-up classes are those that its program loads, or else all that load. */
enum Input {
  /** One jar whose program only prints a line. */
  EMPTY("bench.probe.Empty", null),
  SMALL(null, "com.fasterxml.jackson.core.JsonFactory"),
  /** The small jar, unpacked. */
  DIRECTORY,
  /** One jar with one large stored entry. */
  STORED,
  KOTLIN("drivers.KotlinCompilation", null),
  BOOT("drivers.web.WebApplication", null),
  /** The fat jar of a Spring Boot service with a database. */
  SERVICE,
  HADOOP,
  /** Shows whether the gains carry over, so never profile it or tune for it. */
  NEO4J,
  SPARK("drivers.SparkQuery", "org.apache.spark.sql.sources.DataSourceRegister"),
  /** Spark behind the directories of {@link Modules}. */
  MODULES,
  /** Spark with the stand-ins of {@link Tenfold}. */
  TENFOLD;

  final @Nullable String program;
  final @Nullable String service;

  Input() {
    this(null, null);
  }

  Input(@Nullable String program, @Nullable String service) {
    this.program = program;
    this.service = service;
  }
}
