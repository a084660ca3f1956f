package ferroloader.unload;

import ferroloader.bridge.Internals;
import java.sql.DriverAction;
import java.sql.DriverManager;
import java.util.List;

/** {@link DriverManager}'s own methods serve only a caller that can see the driver's class. */
final class JdbcDrivers {
  private JdbcDrivers() {}

  static void sweep(Sweep sweep) {
    List<?> registered =
        (List<?>)
            Internals.require(
                DriverManager.class,
                null,
                "registeredDrivers",
                "Ljava/util/concurrent/CopyOnWriteArrayList;");
    for (Object entry : registered) {
      Object driver = Internals.require(entry.getClass(), entry, "driver", "Ljava/sql/Driver;");
      if (sweep.owns(driver)) {
        sweep.undo(
            "deregister the JDBC driver " + driver.getClass().getName(),
            () -> {
              if (registered.remove(entry)
                  && Internals.get(entry.getClass(), entry, "da", "Ljava/sql/DriverAction;")
                      instanceof DriverAction action) {
                action.deregister();
              }
            });
      }
    }
  }
}
