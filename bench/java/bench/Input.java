package bench;

import org.jspecify.annotations.Nullable;

/** A class path. Its start-up classes are those that its program loads, or else all that load. */
enum Input {
  SMALL("Small jar", null, "com.fasterxml.jackson.core.JsonFactory"),
  DIRECTORY("Directory", null, null),
  KOTLIN("Kotlin", "drivers.KotlinCompilation", null),
  BOOT("Boot", "drivers.web.WebApplication", null),
  LIBRARIES("Libraries", null, null),
  SPARK("Spark", "drivers.SparkQuery", "org.apache.spark.sql.sources.DataSourceRegister"),
  TENFOLD("Spark x 10", null, null);

  final String label;
  final @Nullable String program;
  final @Nullable String service;

  Input(String label, @Nullable String program, @Nullable String service) {
    this.label = label;
    this.program = program;
    this.service = service;
  }
}
