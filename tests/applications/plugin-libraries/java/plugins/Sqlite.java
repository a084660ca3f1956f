package plugins;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.sqlite.Function;

/** Calls a function of its own from SQL. Until the connection closes, native code holds that. */
public final class Sqlite implements Callable<String>, AutoCloseable {
  private Connection connection;

  @Override
  public String call() throws Exception {
    Class.forName("org.sqlite.JDBC");
    connection = DriverManager.getConnection("jdbc:sqlite::memory:");
    Function.create(connection, "twice", new Twice());
    try (ResultSet row = connection.createStatement().executeQuery("select twice(21)")) {
      row.next();
      return row.getString(1);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private static final class Twice extends Function {
    @Override
    protected void xFunc() throws SQLException {
      result(2 * value_int(0));
    }
  }
}
