package drivers;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs one SQL query on a local Spark, and fails unless the result is right. */
public final class SparkQuery {
  private static final String QUERY =
      "SELECT id % 3 AS remainder, sum(id) FROM range(1000) GROUP BY remainder ORDER BY remainder";
  private static final String EXPECTED = "[0,166833][1,166167][2,166500]";

  private SparkQuery() {}

  /** Prints the rows, then the class of the loader that defined Spark. */
  public static void main(String[] args) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .getOrCreate();
    StringBuilder rows = new StringBuilder();
    try {
      for (Row row : spark.sql(QUERY).collectAsList()) {
        rows.append(row);
      }
    } finally {
      spark.stop();
    }
    if (!EXPECTED.contentEquals(rows)) {
      throw new IllegalStateException("Expected " + EXPECTED + " but Spark returned " + rows);
    }
    System.out.println("rows: " + rows);
    System.out.println("loader: " + SparkSession.class.getClassLoader().getClass().getName());
  }
}
