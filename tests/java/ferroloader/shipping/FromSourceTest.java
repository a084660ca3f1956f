package ferroloader.shipping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Assumptions.assumingThat;

import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Installing from the repository. The tests with a git URL see its last commit. */
@Tag("consumer")
class FromSourceTest {
  @TempDir Path folder;

  @Test
  void aProjectThatIncludesACloneRunsTheExampleOnAnIdenticalJar() throws IOException {
    Path clone = folder.resolve("ferroloader");
    run("git", "clone", "--quiet", gitUrl(), clone.toString());
    String[] flags =
        Product.ZIGBUILD.isEmpty()
            ? new String[0]
            : new String[] {"-Pzigbuild=" + Product.ZIGBUILD};

    Example.assertRan(
        ConsumerProject.create(folder.resolve("consumer"))
            .runByGradle(Jvm.current(), "includeBuild '../ferroloader'", flags));

    // Other systems' linkers stamp their output.
    assumingThat(
        OS.LINUX.isCurrentOs() && run("git", "status", "--porcelain").stdout().isEmpty(),
        () -> {
          Path rebuilt = clone.resolve("build/libs/ferroloader.jar");
          assertEquals(
              -1, Files.mismatch(Jvm.productJar(), rebuilt), "offset where the jars differ");
        });
  }

  @Test
  void cargoInstallsAWorkingCommandFromAPath() throws IOException {
    assertInstallsAWorkingCommand("--path=" + Product.CHECKOUT);
  }

  @Test
  void cargoInstallsAWorkingCommandFromAGitUrl() throws IOException {
    assertInstallsAWorkingCommand("--git=" + gitUrl());
  }

  private void assertInstallsAWorkingCommand(String source) throws IOException {
    // Both tests share the compiled dependencies, but each must compile our crate from its source.
    String target = "--target-dir=target/install";
    run("cargo", "clean", "--package=ferroloader", target);
    Outcome install =
        run(
            "cargo",
            "install",
            "--locked",
            "--debug",
            "--color=never",
            target,
            "--root=" + folder,
            source,
            "ferroloader");
    assertTrue(install.stderr().contains("Compiling ferroloader"), install.stderr());
    Path jar = new Jar().addClass("p.A", "tag").writeTo(folder.resolve("a.jar"));

    Outcome which =
        run(folder.resolve("bin/ferroloader").toString(), "which", "p.A", "-cp", jar.toString());

    assertTrue(which.stdout().contains("a.jar"), which.stdout());
  }

  private static String gitUrl() {
    assumeTrue(Files.exists(Product.CHECKOUT.resolve(".git")), "not a git checkout");
    return Product.CHECKOUT.toUri().toString();
  }

  private static Outcome run(String... command) throws IOException {
    ProcessBuilder process = new ProcessBuilder(command).directory(Product.CHECKOUT.toFile());
    return Outcome.of(process, ConsumerProject.BUILD_TIMEOUT).assertSuccess();
  }
}
