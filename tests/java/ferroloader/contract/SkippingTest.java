package ferroloader.contract;

import static ferroloader.support.ClassFiles.noise;
import static ferroloader.support.Failures.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Jar;
import ferroloader.support.LoaderKind;
import ferroloader.support.ThisProcess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code skip} on the stream of a large entry. */
class SkippingTest extends Contract {
  private static final int SIZE = 8 << 20;

  private static Jar large() {
    return new Jar().add("large.bin", noise(SIZE));
  }

  @ParameterizedTest(name = "stored: {0}")
  @ValueSource(booleans = {false, true})
  void skipsAndReadsSeeTheJdksBytes(boolean stored) throws Exception {
    byte[] jar = (stored ? large().stored() : large()).toBytes();
    compare(
        p -> {
          p.file("a.jar", jar).open("a.jar");
          for (long last : new long[] {0, SIZE / 4, SIZE, Long.MAX_VALUE}) {
            try (InputStream in = p.loader().getResourceAsStream("large.bin")) {
              for (long count : new long[] {0, 1, 70_000, SIZE / 2, last}) {
                p.see("skip " + count, () -> in.skip(count));
                p.see("next", () -> Arrays.toString(in.readNBytes(8)));
                p.see("available", in::available);
              }
              p.see("rest", () -> Arrays.hashCode(in.readAllBytes()));
            }
          }
        });
  }

  @Test
  void damageInASkippedPartIsReportedAtTheLastByte() throws Exception {
    Jar damaged = large().stored().alter("large.bin", entry -> entry.payload[SIZE / 2] ^= 1);
    try (var loader = LoaderKind.OURS.on(damaged.writeTo(root.resolve("a.jar")));
        InputStream in = loader.getResourceAsStream("large.bin")) {
      in.skipNBytes(SIZE - 100);
      assertMentions(
          assertThrows(IOException.class, () -> in.readNBytes(100)), "large.bin", "checksum");
    }
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "reads /proc")
  void skippedPartOfAStoredEntryIsNotRead() throws Exception {
    Path jar = large().stored().writeTo(root.resolve("a.jar"));
    try (var loader = LoaderKind.OURS.on(jar);
        InputStream in = loader.getResourceAsStream("large.bin")) {
      long before = ThisProcess.bytesRead();
      in.skipNBytes(SIZE / 4 * 3);
      assertEquals(100, in.readNBytes(100).length);
      long read = ThisProcess.bytesRead() - before;
      assertTrue(read < SIZE / 4, read + " bytes were read");
    }
  }
}
