package plugins;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.Callable;

/** Queries a database in the working directory, which has a writer thread while it is open. */
public final class H2 implements Callable<String>, AutoCloseable {
  private Connection connection;

  @Override
  public String call() throws Exception {
    Class.forName("org.h2.Driver");
    connection = DriverManager.getConnection("jdbc:h2:./database");
    try (ResultSet row = connection.createStatement().executeQuery("select 2 * 21")) {
      row.next();
      return row.getString(1);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
