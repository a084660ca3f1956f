package ferroloader.unload;

import java.util.Collections;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** What {@code java.util.logging}'s loggers and their handlers were given. */
final class Loggers {
  private Loggers() {}

  static void sweep(Sweep sweep) {
    LogManager manager = LogManager.getLogManager();
    for (String name : Collections.list(manager.getLoggerNames())) {
      Logger logger = manager.getLogger(name);
      if (logger != null) {
        sweep(sweep, logger, name.isEmpty() ? "the root logger" : "the logger " + name);
      }
    }
  }

  private static void sweep(Sweep sweep, Logger logger, String place) {
    if (sweep.owns(logger.getLevel())) {
      Level usual = logger.getParent() == null ? Level.INFO : null;
      sweep.undo("reset the level of " + place, () -> logger.setLevel(usual));
    }
    if (sweep.owns(logger.getFilter())) {
      sweep.undo("remove the filter of " + place, () -> logger.setFilter(null));
    }
    for (Handler handler : logger.getHandlers()) {
      String which = "the handler " + handler.getClass().getName() + " of " + place;
      if (sweep.owns(handler)) {
        sweep.undo(
            "remove and close " + which,
            () -> {
              logger.removeHandler(handler);
              handler.close();
            });
        continue;
      }
      if (sweep.owns(handler.getLevel())) {
        sweep.undo("reset the level of " + which, () -> handler.setLevel(Level.ALL));
      }
      if (sweep.owns(handler.getFilter())) {
        sweep.undo("remove the filter of " + which, () -> handler.setFilter(null));
      }
      if (sweep.owns(handler.getFormatter())) {
        sweep.undo(
            "reset the formatter of " + which, () -> handler.setFormatter(new SimpleFormatter()));
      }
    }
  }
}
