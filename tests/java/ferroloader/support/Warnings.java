package ferroloader.support;

import static org.junit.jupiter.api.Assertions.fail;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Collects the product's warnings until it is closed. They arrive on another thread. */
public final class Warnings extends Handler implements AutoCloseable {
  private final Logger logger = Logger.getLogger("ferroloader");
  private final List<String> messages = new CopyOnWriteArrayList<>();

  private Warnings() {}

  /** Starts collecting. */
  public static Warnings collect() {
    Warnings warnings = new Warnings();
    warnings.logger.addHandler(warnings);
    return warnings;
  }

  /** Waits for a warning that contains some text, and returns it. */
  public synchronized String await(String text) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (containing(text).isEmpty()) {
      if (System.nanoTime() - deadline > 0) {
        fail("no warning about " + text + " among " + messages);
      }
      wait(1000);
    }
    return containing(text).get(0);
  }

  /** The warnings so far that contain some text. */
  public List<String> containing(String text) {
    return messages.stream().filter(message -> message.contains(text)).toList();
  }

  @Override
  public synchronized void publish(LogRecord record) {
    if (record.getLevel().intValue() >= Level.WARNING.intValue()) {
      messages.add(new SimpleFormatter().formatMessage(record));
      notifyAll();
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
  }
}
