package ferroloader.explain;

import ferroloader.Explanation;
import ferroloader.Location;
import ferroloader.loading.Delegation;
import ferroloader.loading.Parent;
import ferroloader.loading.Route;
import ferroloader.source.Search;
import ferroloader.url.JarHandler;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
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
public final class Explainer {
  private record Copy(String supplier, Location location) {}

  /** A file on disk, and perhaps a folder or a nested jar in it. */
  private static final Pattern LOCAL_ELEMENT =
      Pattern.compile("(?:file|nested):(.*?)(?:(?:!/|/!)(.*))?", Pattern.DOTALL);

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

  /**
   * Explains a class.
   *
   * @param loaded the class, if the loader has it already
   * @param hasOwnOrder whether the loader overrides {@code loadClass} or {@code findClass}
   */
  public static Explanation explain(
      ClassLoader loader,
      Search search,
      Delegation delegation,
      String className,
      @Nullable Class<?> loaded,
      boolean hasOwnOrder) {
    Explainer explainer = new Explainer(loader, className);
    try {
      explainer.search(loader, search, delegation, className);
    } catch (IOException | UncheckedIOException e) {
      explainer.notes.add(String.valueOf(e.getMessage()));
    }
    boolean isUnknown = hasOwnOrder && loaded == null;
    if (isUnknown) {
      explainer.notes.add(
          "cannot know which copy wins until the class is loaded: "
              + loader.getClass().getName()
              + " overrides loadClass or findClass");
    }
    return explainer.conclude(className, loaded, isUnknown);
  }

  private void search(ClassLoader loader, Search search, Delegation delegation, String className)
      throws IOException {
    Route route = delegation.ofResource(classFile);
    addOthers(Parent.resources(route.before(), classFile));
    boolean isSuppliedBefore = !copies.isEmpty();

    List<URL> urls = Collections.list(search.findResources(classFile));
    Reports.Findings findings = Reports.findings(search, className);
    List<Location> own = List.of((Location[]) findings.copies());
    // Rust knows nothing of what URLs of other schemes hold.
    own = urls.size() == own.size() ? own : urls.stream().map(this::locate).toList();
    own.forEach(location -> copies.add(new Copy(nameOf(loader), location)));
    boolean isOwnWinner = !isSuppliedBefore && !own.isEmpty();

    addOthers(Parent.resources(route.after(), classFile));
    if (copies.isEmpty()) {
      URL withheld = Parent.resource(delegation.parent, classFile);
      if (withheld != null) {
        notes.add(
            "hidden by isolation: the parent has it in "
                + locate(withheld).element()
                + "; share its package to see it");
      }
    }
    if (copies.isEmpty() || isOwnWinner) {
      notes.addAll(List.of(findings.notes()));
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
      List<URL> visible = Collections.list(Parent.resources(new Parent(link, false), classFile));
      if (visible.stream().anyMatch(seen -> seen.toString().equals(url.toString()))) {
        return link;
      }
    }
    return chain.get(chain.size() - 1);
  }

  /** Spells the place in a URL as the index would. */
  private Location locate(URL url) {
    String text = JarHandler.spelledAsInReports(url);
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

  private Explanation conclude(String className, @Nullable Class<?> loaded, boolean isUnknown) {
    // A class that is loaded already stays, whatever has happened to the files since.
    Optional<String> supplier =
        loaded != null
            ? Optional.of(nameOf(loaded.getClassLoader()))
            : copies.stream().findFirst().filter(copy -> !isUnknown).map(Copy::supplier);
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
    return new Parent(loader, false).isBuiltin() ? name : name + identity;
  }
}
