package ferroloader;

import ferroloader.search.SearchPath;
import ferroloader.search.UrlText;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Something that a user has asked to put on a class path, not yet looked at. */
final class Place {
  private enum Kind {
    PATH,
    URL,
    JARS_IN,
    APPLICATION,
    CLASS_PATH
  }

  private final Kind kind;
  private final Object value;

  private Place(Kind kind, Object value) {
    this.kind = kind;
    this.value = Objects.requireNonNull(value);
  }

  static Place path(Path path) {
    return new Place(Kind.PATH, path);
  }

  static Place url(URL url) {
    String host = url.getHost();
    boolean isLocal =
        url.getProtocol().equals("file")
            && (host == null || host.isEmpty() || host.equals("localhost"));
    return isLocal
        ? path(new File(UrlText.unescape(url.getFile())).toPath())
        : new Place(Kind.URL, url);
  }

  static Place jarsIn(Path folder) {
    return new Place(Kind.JARS_IN, folder);
  }

  static Place application(Path path) {
    return new Place(Kind.APPLICATION, path);
  }

  static Place classPath(String classPath) {
    return new Place(Kind.CLASS_PATH, classPath);
  }

  /**
   * A class path of these places, each of which has been found usable unless it is Java's syntax.
   */
  static SearchPath open(List<Place> places) throws IOException {
    Engine.requireAvailable();
    SearchPath search = new SearchPath(null, true);
    try {
      int checked = 0;
      for (Place place : places) {
        if (place.kind == Kind.CLASS_PATH) {
          require(search, checked);
          search.addClassPath((String) place.value);
          checked = search.size();
        } else {
          place.addTo(search);
        }
      }
      require(search, checked);
      return search;
    } catch (IOException | RuntimeException e) {
      search.close();
      throw e;
    }
  }

  private static void require(SearchPath search, int from) throws IOException {
    if (from < search.size()) {
      search.index().require(from, search.size());
    }
  }

  private void addTo(SearchPath search) throws IOException {
    if (kind == Kind.URL) {
      search.add((URL) value);
    } else if (kind == Kind.JARS_IN) {
      search.addJarsIn((Path) value);
    } else if (kind == Kind.APPLICATION) {
      search.addApplication((Path) value);
    } else {
      search.add((Path) value);
    }
  }

  /** Whether each stands for one URL that the JDK can read. */
  static boolean arePlain(List<Place> places) {
    for (Place place : places) {
      if (place.kind != Kind.URL
          && (place.kind != Kind.PATH || place.value.toString().endsWith("*"))) {
        return false;
      }
    }
    return true;
  }

  static URL[] plainUrls(List<Place> places) throws IOException {
    URL[] urls = new URL[places.size()];
    for (int i = 0; i < urls.length; i++) {
      Object value = places.get(i).value;
      if (value instanceof Path path && !Files.isReadable(path)) {
        throw new FileNotFoundException(path + ": missing or unreadable");
      }
      urls[i] = value instanceof Path path ? path.toUri().toURL() : (URL) value;
    }
    return urls;
  }
}
