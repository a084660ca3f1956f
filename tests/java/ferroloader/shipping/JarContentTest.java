package ferroloader.shipping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ferroloader.support.Jvm;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class JarContentTest {
  @Test
  void isANamedModuleThatExportsOnePackage() {
    ModuleDescriptor module =
        ModuleFinder.of(Jvm.productJar()).find("ferroloader").orElseThrow().descriptor();

    assertFalse(module.isAutomatic());
    assertEquals(Product.VERSION, module.rawVersion().orElseThrow());
    assertEquals(List.of("ferroloader"), module.exports().stream().map(Object::toString).toList());
  }

  @Test
  void carriesItsLicenceAndThoseOfTheLibrarysCratesAlone() throws IOException {
    assertEquals(Files.readString(Product.CHECKOUT.resolve("LICENSE")), text("META-INF/LICENSE"));

    String thirdParty = text("META-INF/THIRD-PARTY-LICENSES.txt");
    for (String expected : List.of("\n  rawzip ", "\n  libdeflate-sys ", "Eric Biggers")) {
      assertTrue(thirdParty.contains(expected), expected);
    }
    assertFalse(thirdParty.contains("\n  clap "), "the command line's crates are not in the jar");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux has glibc")
  void theLibraryNeedsNoGlibcNewerThanTheJdkDoes() throws IOException {
    assumeTrue(
        System.getenv("CI") != null || !Product.ZIGBUILD.isEmpty(),
        "built without Zig, which `make jar` fetches");
    assumeFalse(Product.libraryEntry().contains("-musl/"), "this library is for musl");

    int newestMinor =
        Pattern.compile("GLIBC_2\\.(\\d+)")
            .matcher(new String(Product.library(), ISO_8859_1))
            .results()
            .mapToInt(version -> Integer.parseInt(version.group(1)))
            .max()
            .orElseThrow();

    assertTrue(newestMinor <= 17, "needs glibc 2." + newestMinor);
  }

  private static String text(String entry) throws IOException {
    return new String(Product.jar().entries().get(entry), UTF_8);
  }
}
