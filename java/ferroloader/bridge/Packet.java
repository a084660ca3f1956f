package ferroloader.bridge;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Several values from Rust in one array, read in the order that Rust's {@code Packet} wrote them.
 */
public final class Packet {
  private final byte[] bytes;
  private int position;

  Packet(byte[] bytes) {
    this.bytes = bytes;
  }

  public long number() {
    long number = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      number = number << 8 | (bytes[position++] & 0xFF);
    }
    return number;
  }

  public boolean flag() {
    return number() != 0;
  }

  public @Nullable String optionalText() {
    int length = (int) number();
    if (length < 0) {
      return null;
    }
    position += length;
    return new String(bytes, position - length, length, StandardCharsets.UTF_8);
  }

  public String text() {
    return Objects.requireNonNull(optionalText());
  }

  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (long left = number(); left > 0; left--) {
      texts.add(text());
    }
    return texts;
  }
}
