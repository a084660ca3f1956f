package ferroloader.shipping;

import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Someone else's project, with the example as its source. The build tools start without their shell
 * scripts, so they run with any PATH, an empty one too.
 */
record ConsumerProject(Path folder) {
  static final Duration BUILD_TIMEOUT = Duration.ofMinutes(20);

  static ConsumerProject create(Path folder) throws IOException {
    // Without its one annotation the example needs no dependency but ours.
    List<String> source =
        Files.readAllLines(Product.CHECKOUT.resolve("examples/hello/loader/MClasLoader.java"))
            .stream()
            .filter(line -> !line.contains("NullMarked"))
            .toList();
    Path sources = Files.createDirectories(folder.resolve("src/main/java"));
    Files.write(sources.resolve("MClasLoader.java"), source);
    return new ConsumerProject(folder);
  }

  /** Runs the example by Gradle, with {@code settings} saying where our artifact comes from. */
  Outcome runByGradle(Jvm jvm, String settings, String... flags) throws IOException {
    Files.writeString(folder.resolve("settings.gradle"), settings);
    Files.writeString(
        folder.resolve("build.gradle"),
        """
        plugins { id 'application' }
        dependencies { implementation 'ferroloader:ferroloader:%s' }
        application.mainClass = 'MClasLoader'
        run.jvmArgs '-Dferroloader.native=required', '%s'
        """
            .formatted(Product.VERSION, Example.CLASSES_OPTION.replace('\\', '/')));
    ProcessBuilder gradle =
        jvm.directory(folder)
            .options("-cp", System.getProperty("consumer.gradle") + "/lib/*")
            .command("org.gradle.launcher.GradleMain", "--no-daemon", "--quiet", "run");
    gradle.command().addAll(List.of(flags));
    return Outcome.of(gradle, BUILD_TIMEOUT);
  }

  /** Runs the example by Maven, with our artifact from {@code repository}. */
  Outcome runByMaven(Jvm jvm, String repository) throws IOException {
    Files.writeString(
        folder.resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>consumer</groupId>
          <artifactId>consumer</artifactId>
          <version>1</version>
          <properties>
            <maven.compiler.release>17</maven.compiler.release>
          </properties>
          <repositories>
            <repository><id>staging</id><url>%s</url></repository>
          </repositories>
          <dependencies>
            <dependency>
              <groupId>ferroloader</groupId>
              <artifactId>ferroloader</artifactId>
              <version>%s</version>
            </dependency>
          </dependencies>
          <build><plugins><plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-Dferroloader.native=required</argument>
                <argument>%s</argument>
                <argument>-cp</argument><classpath/>
                <argument>MClasLoader</argument>
              </arguments>
            </configuration>
          </plugin></plugins></build>
        </project>
        """
            .formatted(repository, Product.VERSION, Example.CLASSES_OPTION));
    String home = System.getProperty("consumer.maven");
    return jvm.directory(folder)
        .timeout(BUILD_TIMEOUT)
        .options("-cp", home + "/boot/*", "-Dclassworlds.conf=" + home + "/bin/m2.conf")
        .options("-Dmaven.home=" + home, "-Dmaven.multiModuleProjectDirectory=" + folder)
        // An empty local repository, so that no earlier build of ours stands in.
        .options("-Dmaven.repo.local=" + folder.resolve("repository"))
        .run(
            "org.codehaus.plexus.classworlds.launcher.Launcher",
            "-B",
            "-q",
            "compile",
            "exec:exec");
  }
}
