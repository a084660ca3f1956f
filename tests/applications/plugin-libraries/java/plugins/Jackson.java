package plugins;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.concurrent.Callable;

/** Reads a record. Jackson leaves its buffers with the calling thread. */
public final class Jackson implements Callable<String> {
  /** What is read. */
  public record Answer(int value) {}

  @Override
  public String call() throws IOException {
    return String.valueOf(new ObjectMapper().readValue("{\"value\": 42}", Answer.class).value());
  }
}
