package ferroloader.shipping.dist;

import static ferroloader.shipping.dist.Dist.find;
import static ferroloader.shipping.dist.Dist.run;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.support.Jvm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped libraries and commands, as LLVM's tools and musl's loader see them. */
class BinariesTest {
  private static final String NATIVE = "META-INF/native/ferroloader/";

  /**
   * Zig's linker ignores a list of exports there. No name clashes: each is bound to its library.
   */
  private static final String KEPT_ON_MACOS =
      "libdeflate_.*|rust_eh_personality|_R.*3std.*|__dso_handle|_mh_dylib_header";

  static final List<String> PLATFORMS =
      List.of(
          "linux-x86_64",
          "linux-aarch64",
          "linux-x86_64-musl",
          "linux-aarch64-musl",
          "macos-x86_64",
          "macos-aarch64",
          "windows-x86_64");

  @TempDir Path folder;

  @Test
  void theJarHoldsOneLibraryForEachPlatform() throws IOException {
    assertEquals(
        PLATFORMS.stream().map(BinariesTest::libraryEntry).collect(Collectors.toSet()),
        Dist.entries(Jvm.productJar()).stream()
            .filter(name -> name.startsWith(NATIVE))
            .collect(Collectors.toSet()));
  }

  @Test
  void theJarIsUnderTenMegabytes() throws IOException {
    long size = Files.size(Jvm.productJar());

    assertTrue(size < 10_000_000, size + " bytes");
  }

  @ParameterizedTest
  @FieldSource("PLATFORMS")
  void eachBinaryIsForItsProcessor(String platform) throws IOException {
    for (Path binary : binaries(platform)) {
      assertEquals(
          List.of(platform.split("-")[1]),
          find("Arch: (\\w+)", run("llvm-readobj", "--file-headers", binary)));
    }
  }

  @ParameterizedTest
  @FieldSource("PLATFORMS")
  void theLibraryExportsOnlyItsTwoEntryPoints(String platform) throws IOException {
    Path library = library(platform);
    List<String> exports =
        switch (platform.split("-")[0]) {
          case "windows" -> find("Name: (\\w+)", run("llvm-readobj", "--coff-exports", library));
          case "macos" ->
              find("0x\\w+ +_(\\w+)", run("llvm-objdump", "--macho", "--exports-trie", library))
                  .stream()
                  .filter(name -> !name.matches(KEPT_ON_MACOS))
                  .toList();
          default -> run("llvm-nm", "-D", "-j", "--defined-only", library).lines().toList();
        };

    assertEquals(Set.of("JNI_OnLoad", "JNI_OnUnload", "Agent_OnLoad"), Set.copyOf(exports));
  }

  @ParameterizedTest
  @CsvSource({
    "linux-x86_64, (lib(c|m|dl|pthread)|ld-linux-x86-64)\\.so\\.\\d",
    "linux-aarch64, (lib(c|m|dl|pthread)|ld-linux-aarch64)\\.so\\.\\d",
    "linux-x86_64-musl, libc\\.so",
    "linux-aarch64-musl, libc\\.so",
    "macos-x86_64, @rpath/libferroloader\\.dylib|/usr/lib/lib(System|iconv|charset)\\..\\.dylib",
    "macos-aarch64, @rpath/libferroloader\\.dylib|/usr/lib/lib(System|iconv|charset)\\..\\.dylib",
    "windows-x86_64, (?i)(api-ms-win-.*|bcryptprimitives|kernel32|ntdll)\\.dll"
  })
  void eachBinaryNeedsOnlyTheSystemsOwnLibraries(String platform, String allowed)
      throws IOException {
    for (Path binary : binaries(platform)) {
      List<String> needed = find("(?m)^  (\\S+)$", run("llvm-readobj", "--needed-libs", binary));

      boolean isStatic = platform.endsWith("-musl") && binary.endsWith("ferroloader");
      assertEquals(isStatic, needed.isEmpty());
      assertEquals(List.of(), needed.stream().filter(name -> !name.matches(allowed)).toList());
    }
  }

  @ParameterizedTest
  @FieldSource("PLATFORMS")
  void noBinaryNamesAFolderOfTheMachineThatBuiltIt(String platform) throws IOException {
    for (Path binary : binaries(platform)) {
      String content = Files.readString(binary, ISO_8859_1);

      assertFalse(content.contains(System.getProperty("user.home") + "/."), binary.toString());
      assertFalse(content.contains(Dist.BUILD.getParent() + "/"), binary.toString());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"linux-x86_64", "linux-aarch64"})
  void glibc217IsEnough(String platform) throws IOException {
    for (Path binary : binaries(platform)) {
      List<String> minors = find("GLIBC_2\\.(\\d+)", run("llvm-readobj", "--version-info", binary));

      assertTrue(minors.stream().mapToInt(Integer::parseInt).max().orElseThrow() <= 17);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"linux-x86_64", "linux-aarch64"})
  void glibcNeverUnmapsTheLibrary(String platform) throws IOException {
    assertTrue(run("llvm-readobj", "--dynamic-table", library(platform)).contains("NODELETE"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"linux-x86_64-musl", "linux-aarch64-musl"})
  void muslLoadsTheLibraryAndRunsTheCommand(String platform) throws IOException {
    Path runner = Dist.BUILD.resolve("platforms/tools/run-" + platform);
    Path command = command(platform);
    assertTrue(command.toFile().setExecutable(true));

    run(runner, Dist.BUILD.resolve("platforms/tools/load-" + platform), library(platform));
    assertEquals(
        "ferroloader " + System.getProperty("ferroloader.version"),
        run(runner, command, "--version").strip());
  }

  @ParameterizedTest
  @ValueSource(strings = {"macos-x86_64", "macos-aarch64"})
  void macOs11IsEnough(String platform) throws IOException {
    for (Path binary : binaries(platform)) {
      assertEquals(List.of("11.0"), find("minos (\\S+)", loadCommands(binary)));
    }
  }

  /** An ARM Mac kills a process that maps a page whose hash is not in the file's signature. */
  @Test
  void theSignatureForArmMacsCoversEveryPage() throws Exception {
    for (Path binary : binaries("macos-aarch64")) {
      String offset = find("(?s)LC_CODE_SIGNATURE.*?dataoff (\\d+)", loadCommands(binary)).get(0);
      int signatureStart = Integer.parseInt(offset);
      byte[] file = Files.readAllBytes(binary);
      ByteBuffer signature = ByteBuffer.wrap(file).position(signatureStart).slice();
      ByteBuffer directory = signature.position(signature.getInt(16)).slice();
      assertEquals(0xfade0c02, directory.getInt(0), "the first blob is the code directory");
      assertEquals(signatureStart, directory.getInt(32), "signed up to the signature");

      int pageSize = 1 << directory.get(39);
      directory.position(directory.getInt(16));
      for (int page = 0; page < signatureStart; page += pageSize) {
        byte[] content = Arrays.copyOfRange(file, page, Math.min(page + pageSize, signatureStart));
        byte[] signed = new byte[32];
        directory.get(signed);
        assertArrayEquals(MessageDigest.getInstance("SHA-256").digest(content), signed);
      }
    }
  }

  private static String loadCommands(Path binary) throws IOException {
    return run("llvm-objdump", "--macho", "--private-headers", binary);
  }

  private List<Path> binaries(String platform) throws IOException {
    return List.of(library(platform), command(platform));
  }

  private Path library(String platform) throws IOException {
    byte[] library = Dist.read(Jvm.productJar(), libraryEntry(platform));
    return Files.write(folder.resolve("library"), library);
  }

  private Path command(String platform) throws IOException {
    Path archive = Dist.BUILD.resolve("dist/ferroloader-" + platform + ".zip");
    String name = platform.startsWith("windows") ? "ferroloader.exe" : "ferroloader";
    return Files.write(folder.resolve(name), Dist.read(archive, name));
  }

  private static String libraryEntry(String platform) {
    String file =
        switch (platform.split("-")[0]) {
          case "windows" -> "ferroloader.dll";
          case "macos" -> "libferroloader.dylib";
          default -> "libferroloader.so";
        };
    return NATIVE + platform + "/" + file;
  }
}
