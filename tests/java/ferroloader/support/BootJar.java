package ferroloader.support;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Lays out an application as Spring Boot does. Write the result packed or as a directory. */
public final class BootJar {
  private static final String CLASSES = "BOOT-INF/classes/";
  private static final String LIB = "BOOT-INF/lib/";
  private static final String INDEX = "BOOT-INF/classpath.idx";

  private final Map<String, Jar> libraries = new LinkedHashMap<>();
  private Jar classes = new Jar();
  private String startClass = "app.Main";
  private List<String> order;

  /** Sets the content of the classes folder. */
  public BootJar classes(Jar content) {
    classes = content;
    return this;
  }

  /** Adds a nested jar under a file name such as {@code x.jar}. */
  public BootJar library(String fileName, Jar library) {
    libraries.put(fileName, library);
    return this;
  }

  /** Sets the manifest's {@code Start-Class}. */
  public BootJar startClass(String className) {
    startClass = className;
    return this;
  }

  /** Lists the libraries in {@code classpath.idx} in this order instead of as they were added. */
  public BootJar index(String... fileNames) {
    order = List.of(fileNames);
    return this;
  }

  /** The application with its nested jars stored, as Spring's tools write it. */
  public Jar stored() {
    return deflated().stored();
  }

  /** The application with its nested jars deflated, as repacking with a zip tool leaves it. */
  public Jar deflated() {
    Jar application =
        new Jar()
            .manifest(
                "Main-Class: org.springframework.boot.loader.launch.JarLauncher",
                "Start-Class: " + startClass,
                "Spring-Boot-Classes: " + CLASSES,
                "Spring-Boot-Lib: " + LIB,
                "Spring-Boot-Classpath-Index: " + INDEX)
            .add(CLASSES, "")
            .addAll(CLASSES, classes);
    libraries.forEach((fileName, library) -> application.add(LIB + fileName, library.toBytes()));
    String index =
        (order == null ? libraries.keySet() : order)
            .stream()
                .map(fileName -> "- \"" + LIB + fileName + "\"\n")
                .collect(Collectors.joining());
    return application.add(INDEX, index).withDirectories();
  }
}
