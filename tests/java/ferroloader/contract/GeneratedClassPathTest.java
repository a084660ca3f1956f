package ferroloader.contract;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GeneratedClassPathTest extends Contract {
  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("ferroloader.seeds", 200));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void loadersAgree(long seed) throws Exception {
    compare(probe -> new RandomClassPath(seed).explore(probe));
  }
}
