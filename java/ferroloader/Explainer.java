package ferroloader;

import ferroloader.bridge.Packet;
import ferroloader.search.UrlText;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Works out an {@link Explanation}. Other loaders are asked for the class file as a resource, since
 * asking for the class would define it.
 */
final class Explainer {
  private record Copy(String supplier, Location location) {}

  /** A file on disk, and perhaps a folder or a nested jar in it. */
  private static final Pattern LOCAL_ELEMENT =
      Pattern.compile("(?:file|ferroloader):(.*?)(?:(?:!/|/!)(.*))?", Pattern.DOTALL);

  private final String classFile;

  /** From the bootstrap loader, which is null, down to the one that is asked. */
  private final List<@Nullable ClassLoader> chain = new ArrayList<>();

  private final List<Copy> copies = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private Explainer(ClassLoader loader, String className) {
    classFile = className.replace('.', '/') + ".class";
    for (ClassLoader link = loader; link != null; link = link.getParent()) {
      chain.add(0, link);
    }
    chain.add(0, null);
  }

  static Explanation explain(
      ClassLoader loader, Engine engine, String className, @Nullable Class<?> loaded) {
    Explainer explainer = new Explainer(loader, className);
    try {
      explainer.search(loader, engine, className);
    } catch (IOException e) {
      explainer.notes.add(String.valueOf(e.getMessage()));
    }
    return explainer.conclude(className, loaded);
  }

  private void search(ClassLoader loader, Engine engine, String className) throws IOException {
    Delegation delegation = engine.delegation;
    addOthers(delegation.resourcesBefore(classFile));
    boolean isSuppliedBefore = !copies.isEmpty();

    Packet report = engine.search.index().explain(className);
    List<Location> own = Reports.locations(report);
    List<URL> urls = Collections.list(engine.search.findResources(classFile));
    // The index knows nothing of what URLs of other schemes hold.
    own = urls.size() == own.size() ? own : urls.stream().map(this::locate).toList();
    String definer = nameOf(definerOf(loader, className));
    own.forEach(location -> copies.add(new Copy(definer, location)));
    boolean isOwnWinner = !isSuppliedBefore && !own.isEmpty();

    addOthers(delegation.resourcesAfter(classFile));
    if (copies.isEmpty()) {
      URL withheld = delegation.parent.resource(classFile);
      if (withheld != null) {
        notes.add(
            "hidden by isolation: the parent has it in "
                + locate(withheld).element()
                + "; share its package to see it");
      }
    }
    if (copies.isEmpty() || isOwnWinner) {
      notes.addAll(report.texts());
    }
  }

  private void addOthers(Enumeration<URL> urls) throws IOException {
    for (URL url : Collections.list(urls)) {
      copies.add(new Copy(nameOf(ownerOf(url)), locate(url)));
    }
  }

  /** The highest loader that sees {@code url}. */
  private @Nullable ClassLoader ownerOf(URL url) throws IOException {
    for (ClassLoader link : chain) {
      List<URL> visible = Collections.list(new Parent(link).resources(classFile));
      if (visible.stream().anyMatch(seen -> seen.toString().equals(url.toString()))) {
        return link;
      }
    }
    return chain.get(chain.size() - 1);
  }

  /** The system loader leaves Ferroloader's own packages to its parent, which has defined them. */
  private static ClassLoader definerOf(ClassLoader loader, String className) {
    if (loader instanceof SystemLoader && className.startsWith("ferroloader.")) {
      String packageName = className.substring(0, className.lastIndexOf('.'));
      return loader.getParent().getDefinedPackage(packageName) != null
          ? loader.getParent()
          : loader;
    }
    return loader;
  }

  /** Spells the place in a URL as the index would. */
  private Location locate(URL url) {
    String text = UrlText.unescape(url.toString());
    int versioned = text.lastIndexOf("!/META-INF/versions/");
    String entry = versioned < 0 ? classFile : text.substring(versioned + "!/".length());
    String element =
        text.replaceFirst("^jar:", "").replaceFirst("!?/" + Pattern.quote(entry) + "$", "");
    Matcher local = LOCAL_ELEMENT.matcher(element);
    if (local.matches()) {
      element =
          new File(local.group(1)).getPath()
              + (local.group(2) == null ? "" : "!/" + local.group(2));
    }
    return new Location(classFile, element, entry);
  }

  private Explanation conclude(String className, @Nullable Class<?> loaded) {
    // A class that is loaded already stays, whatever has happened to the files since.
    Optional<String> supplier =
        loaded != null
            ? Optional.of(nameOf(loaded.getClassLoader()))
            : copies.stream().findFirst().map(Copy::supplier);
    Optional<Copy> winner =
        copies.stream().filter(copy -> supplier.equals(Optional.of(copy.supplier()))).findFirst();
    winner.ifPresent(copies::remove);
    return new Explanation(
        className,
        chain.stream().map(Explainer::nameOf).toList(),
        supplier,
        winner.map(Copy::location),
        copies.stream().map(Copy::location).toList(),
        List.copyOf(notes));
  }

  private static String nameOf(@Nullable ClassLoader loader) {
    if (loader == null) {
      return "bootstrap";
    }
    // Two loaders may share a name, as the versions of a reloaded plugin do.
    String identity = "@" + Integer.toHexString(System.identityHashCode(loader));
    String name = loader.getName();
    if (name == null) {
      return loader.getClass().getName() + identity;
    }
    return new Parent(loader).isBuiltin() ? name : name + identity;
  }
}
