package ferroloader.plugins;

import static org.junit.jupiter.api.Assertions.assertEquals;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginHostExampleTest {
  @Test
  void runsTwoLibraryVersionsReloadsOnePluginAndFindsAndFixesItsLeak(@TempDir Path folder)
      throws IOException {
    Path built = Path.of(System.getProperty("pluginsExample.dir"));
    Path copy = folder.resolve("example");
    try (Stream<Path> files = Files.walk(built)) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(built.relativize(file)));
      }
    }

    Outcome outcome =
        Jvm.current()
            .classPath(Jvm.productJar(), copy.resolve("host.jar"))
            .run("host.PluginHost", copy.toString());

    assertEquals(
        List.of(
            "swapcase on Commons Lang 3.12.0: hELLO pLUGIN wORLD",
            "reverse on Commons Lang 3.18.0: dlroW nigulP olleH",
            "replaced reverse/plugin.jar",
            "reverse on Commons Lang 3.18.0: World Plugin Hello",
            "swapcase on Commons Lang 3.12.0: hELLO pLUGIN wORLD",
            "leak: static host.PluginHost.recentlyUsed -> java.util.ArrayList.elementData"
                + " -> java.lang.Object[] -> reverse.Reverse -> its loader",
            "old loader collected: true"),
        outcome.assertSuccess().lines());
  }
}
