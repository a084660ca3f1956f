package ferroloader.launcher;

import ferroloader.LoaderBuilder;
import ferroloader.bridge.Applications;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** The jar, or unpacked jar, that follows {@code -jar}, and what its manifest asks for. */
final class ExecutableJar {
  private final String name;
  private final Path file;
  private final Map<String, String> headers;

  ExecutableJar(String name) throws LaunchException {
    this.name = name;
    try {
      // Class-Path is relative to the real file, not to a link to it.
      file = Path.of(name).toRealPath();
    } catch (IOException | InvalidPathException e) {
      throw new LaunchException("Error: Unable to access jarfile " + name);
    }
    try {
      headers =
          Applications.mainAttributes(
              file,
              "Main-Class",
              "Start-Class",
              "Add-Opens",
              "Add-Exports",
              "Launcher-Agent-Class");
    } catch (IOException e) {
      throw new LaunchException("Error: Invalid or corrupt jarfile " + name + "\nCaused by: " + e);
    }
  }

  /** Adds the application, and warns of what its manifest asks for in vain. */
  LoaderBuilder addTo(LoaderBuilder builder) {
    warnOfMissingAccess("Add-Opens");
    warnOfMissingAccess("Add-Exports");
    String agent = headers.get("Launcher-Agent-Class");
    if (agent != null) {
      System.err.println(
          "Warning: the Launcher-Agent-Class of " + name + " is not started: " + agent);
    }
    // A war with a Main-Class of its own has Boot's layout too, but opens its jars itself.
    return headers.containsKey("Start-Class") ? builder.addApplication(file) : builder.add(file);
  }

  /** The class to run, given the loader that the application was added to. */
  String mainClass(URLClassLoader loader) throws LaunchException {
    // A shaded jar may have kept a Start-Class, but is a single element.
    boolean isBoot = loader.getURLs().length > 1;
    String mainClass = headers.get(isBoot ? "Start-Class" : "Main-Class");
    if (mainClass == null) {
      throw new LaunchException("no main manifest attribute, in " + name);
    }
    return mainClass.trim();
  }

  /** Only the JVM can grant what these headers ask for, so name each flag that was not passed. */
  private void warnOfMissingAccess(String header) {
    String value = headers.get(header);
    if (value == null) {
      return;
    }
    String flag = " --" + header.toLowerCase(Locale.ROOT) + " ";
    StringBuilder flags = new StringBuilder();
    for (String moduleAndPackage : value.split(" ")) {
      if (isWithheld(moduleAndPackage, header.equals("Add-Opens"))) {
        flags.append(flag).append(moduleAndPackage).append("=ALL-UNNAMED");
      }
    }
    if (!flags.isEmpty()) {
      System.err.println("Warning: to apply the " + header + " of " + name + ", pass java" + flags);
    }
  }

  /** Like {@code java}, passes over malformed names and packages that this JVM does not have. */
  private static boolean isWithheld(String moduleAndPackage, boolean open) {
    String[] names = moduleAndPackage.split("/");
    Module module = names.length == 2 ? ModuleLayer.boot().findModule(names[0]).orElse(null) : null;
    if (module == null || !module.getPackages().contains(names[1])) {
      return false;
    }
    Module unnamed = ClassLoader.getSystemClassLoader().getUnnamedModule();
    return !(open ? module.isOpen(names[1], unnamed) : module.isExported(names[1], unnamed));
  }
}
