package ferroloader.source;

import ferroloader.bridge.Log;
import ferroloader.bridge.Native;
import ferroloader.bridge.NativeLibrary;
import ferroloader.bridge.Settings;
import ferroloader.url.UrlText;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Something that a user has asked to put on a class path, not yet looked at. */
public record Place(Kind kind, Object value) {
  /** What the value is: a {@code URL}, a class path's text, or else a {@code Path}. */
  public enum Kind {
    PATH,
    URL,
    JARS_IN,
    APPLICATION,
    PLUGIN,
    CLASS_PATH
  }

  public Place {
    Objects.requireNonNull(value);
  }

  public static Place of(URL url) {
    String host = url.getHost();
    boolean isLocal =
        url.getProtocol().equals("file")
            && (host == null || host.isEmpty() || host.equals("localhost"));
    return isLocal
        ? new Place(Kind.PATH, new File(UrlText.unescape(url.getFile())).toPath())
        : new Place(Kind.URL, url);
  }

  /** A class path of these places, each of which is usable unless it is in Java's syntax. */
  public static Search open(List<Place> places) throws IOException {
    NativeLibrary.require();
    Search search = new Search(null);
    try {
      int checked = 0;
      for (Place place : places) {
        if (place.kind == Kind.CLASS_PATH) {
          require(search, checked);
          search.added(Native.addClassPath(search.handle, (String) place.value));
          checked = search.urls().length;
        } else {
          place.addTo(search);
        }
      }
      require(search, checked);
      Log.passOn();
      return search;
    } catch (IOException | RuntimeException e) {
      search.close();
      throw e;
    }
  }

  private static void require(Search search, int from) throws IOException {
    int to = search.urls().length;
    if (from < to) {
      Native.require(search.handle, from, to);
    }
  }

  private void addTo(Search search) throws IOException {
    if (!(value instanceof Path path)) {
      search.add((URL) value);
    } else if (kind == Kind.PATH && !path.getFileSystem().equals(FileSystems.getDefault())) {
      search.add(path.toRealPath().toUri().toURL());
    } else {
      String file = path.toFile().getAbsolutePath();
      if (kind == Kind.APPLICATION) {
        search.added(Native.addApplication(search.handle, file, Settings.temporaryFolder()));
      } else if (kind == Kind.PLUGIN) {
        search.added(Native.addPlugin(search.handle, file, Settings.temporaryFolder()));
      } else {
        search.added(Native.addPath(search.handle, kind == Kind.JARS_IN ? file + "/*" : file));
      }
    }
  }

  /** Whether each stands for one URL that the JDK can read. */
  public static boolean arePlain(List<Place> places) {
    for (Place place : places) {
      if (place.kind != Kind.URL
          && (place.kind != Kind.PATH || place.value.toString().endsWith("*"))) {
        return false;
      }
    }
    return true;
  }

  public static URL[] plainUrls(List<Place> places) throws IOException {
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
