package plugins;

import java.io.StringWriter;
import java.util.concurrent.Callable;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;

/** Logs a line. Its configuration has an asynchronous appender, with a thread. */
public final class Log4j implements Callable<String>, AutoCloseable {
  @Override
  public String call() {
    StringWriter text = new StringWriter();
    Appender appender = WriterAppender.newBuilder().setName("text").setTarget(text).build();
    appender.start();
    Logger logger = (Logger) LogManager.getRootLogger();
    logger.addAppender(appender);
    logger.error("{}", 2 * 21);
    return text.toString().strip();
  }

  @Override
  public void close() {
    LogManager.shutdown();
  }
}
