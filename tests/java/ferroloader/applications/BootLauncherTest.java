package ferroloader.applications;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ferroloader.launching.Launches;
import ferroloader.launching.Way;
import ferroloader.support.Jar;
import ferroloader.support.Outcome;
import ferroloader.support.Signer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A {@link BootProbe} sees the same under the launcher as under each generation of Boot's own. */
@ParameterizedClass
@EnumSource(BootProbe.class)
class BootLauncherTest extends Launches {
  @Parameter BootProbe boot;

  @BeforeEach
  void keepTemporaryFiles() {
    setup = jvm -> jvm.options("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + folder);
  }

  /** The two differ in the class of the application's loader, and in nothing else. */
  private String assertSameButForTheLoader(Outcome underBoot, Outcome ours) {
    assertContains("loader: org.springframework.boot.loader.", underBoot.stdout());
    assertContains("loader: " + RealApplications.BOOT_LOADER, ours.stdout());
    RealApplications.assertSameLines(comparable(underBoot), comparable(ours));
    assertEquals(withoutFrames(underBoot).stderr(), withoutFrames(ours).stderr());
    assertEquals(underBoot.exitCode(), ours.exitCode());
    return ours.stdout();
  }

  private String assertSameButForTheLoader(String... command) throws IOException {
    return assertSameButForTheLoader(java(command).assertSuccess(), launcher(command));
  }

  private List<String> comparable(Outcome outcome) {
    return RealApplications.withoutLoader(outcome).stream()
        // Boot 4.2 no longer finds a name that starts with a slash. Its URLs still do, and so do
        // we.
        .filter(line -> boot != BootProbe.V4 || !line.startsWith("slash: "))
        .map(line -> line.replaceAll("-spring-boot-libs-[-0-9a-f]+", "-RANDOM"))
        .toList();
  }

  private void addOptions(String... options) {
    var earlier = setup;
    setup = jvm -> earlier.apply(jvm).options(options);
  }

  @Test
  void packedApplicationWithAClassPathOfItsOwn() throws Exception {
    boot.pack(folder.resolve("my app+1.jar"));
    new Jar().addClass("outside.A", "outside").writeTo(folder.resolve("outside.jar"));

    String seen = assertSameButForTheLoader("-jar", "my app+1.jar", "x", "");

    assertContains("outside.A: outside", seen);
    assertContains("versioned.A: 11", seen);
  }

  @Test
  void agentsLeaveBootsLoaderInPlace() throws Exception {
    boot.pack(folder.resolve("app.jar"));

    RealApplications.assertSameLines(
        java("-jar", "app.jar").assertSuccess().lines(),
        Way.NATIVE_AGENT.run(jvm(), "-jar", "app.jar").assertSuccess().lines());
  }

  @Test
  void explodedApplicationByItsLauncherClassOrItsFolder() throws Exception {
    read(boot.pack(folder.resolve("app.jar"))).writeDirectory(folder.resolve("unpacked"));
    Files.delete(folder.resolve("unpacked/BOOT-INF/lib/signed.jar"));
    String[] command = {"-cp", "unpacked", boot.launcher("JarLauncher")};
    Outcome expected = java(command).assertSuccess();

    assertSameButForTheLoader(expected, launcher(command));
    assertSameButForTheLoader(expected, launcher("-jar", "unpacked"));
  }

  @Test
  void libraryThatRequiresUnpackingBehindALaunchScript() throws Exception {
    String script = boot == BootProbe.V4 ? "--no-script" : "--script"; // Boot 4 dropped them.
    boot.pack(folder.resolve("app.jar"), script, "--unpack=plain.jar");

    assertContains("plain.A: plain from file:", assertSameButForTheLoader("-jar", "app.jar"));
  }

  @Test
  void propertiesLauncherAddsItsPathAndArguments() throws Exception {
    boot.pack(folder.resolve("app.jar"), "--properties-launcher");
    new Jar()
        .addClass("outside.A", "outside")
        .add("r.txt", "jar")
        .writeTo(folder.resolve("ext/a.jar"));
    new Jar().add("r.txt", "folder").writeDirectory(folder.resolve("conf"));
    addOptions("-Dloader.path=conf,ext,missing", "-Dloader.args=first");

    String seen = assertSameButForTheLoader("-jar", "app.jar", "second");

    assertContains("outside.A: outside", seen);
    assertContains("[first, second]", seen);
  }

  @Test
  void applicationsOwnChoiceOfLoaderStands() throws Exception {
    boot.pack(folder.resolve("app.jar"), "--properties-launcher");
    addOptions("-Dloader.classLoader=java.net.URLClassLoader");

    assertSameAsJava("-jar", "app.jar").assertSuccess();
  }

  @Test
  void jarModeRunsBootsToolsInstead() throws Exception {
    boot.pack(folder.resolve("app.jar"), "--layers");
    boolean hasTools = boot.compareTo(BootProbe.V3_5) >= 0;
    addOptions("-Djarmode=" + (hasTools ? "tools" : "layertools"));

    Outcome outcome = assertSameAsJava("-jar", "app.jar", hasTools ? "list-layers" : "list");

    assertContains("snapshot-dependencies", outcome.assertSuccess().stdout());
  }

  @Test
  void failureOfTheApplicationIsReportedInBootsWords() throws Exception {
    boot.pack(folder.resolve("app.jar"));
    Outcome expected = java("-jar", "app.jar", "fail");

    assertSameButForTheLoader(expected, launcher("-jar", "app.jar", "fail"));
    assertContains("IllegalStateException: as asked", expected.stderr());
  }

  @Test
  void signatureOfTheFatJarIsChecked() throws Exception {
    Path fatJar = boot.pack(folder.resolve("app.jar"));
    Jar signed = Signer.SECOND.sign(read(fatJar)).stored();
    signed.writeTo(fatJar);

    assertContains("launcher's signers: 1", assertSameButForTheLoader("-jar", "app.jar"));

    signed.addClass("org.springframework.boot.loader.JarLauncher", "changed");
    signed.addClass(boot.launcher("JarLauncher"), "changed").writeTo(fatJar);

    for (Outcome refused : List.of(java("-jar", "app.jar"), launcher("-jar", "app.jar"))) {
      assertEquals(1, refused.exitCode());
      assertContains("digest error for org/springframework", refused.stderr());
    }
  }

  @Test
  void profileListsTheApplicationsClassesAndChangesNothing() throws Exception {
    boot.pack(folder.resolve("app.jar"));
    addOptions("-Dferroloader.profile=app.profile");
    Outcome expected = java("-jar", "app.jar").assertSuccess();

    for (int run = 0; run < 2; run++) {
      assertSameButForTheLoader(expected, launcher("-jar", "app.jar"));
      List<String> listed = Files.readAllLines(folder.resolve("app.profile"));
      assertTrue(Stream.of("app.Main", "plain.A").allMatch(listed::contains), listed::toString);
    }
  }
}
