package ferroloader;

import ferroloader.explain.Reports;
import ferroloader.source.ClassFile;
import ferroloader.source.Place;
import ferroloader.source.Search;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The bytes of classes in directories and jars, for people who write their own {@code findClass}.
 * Any number of threads may use one at once.
 *
 * <p>Manifests' {@code Class-Path}s and multi-release jars count as they do in a loader, and
 * signatures are checked. One that is dropped without {@link #close} lets go of its files when it
 * is collected.
 */
public final class ClassPath implements Closeable {
  private final Search search;

  private ClassPath(Search search) {
    this.search = search;
  }

  /**
   * Opens a class path.
   *
   * @param paths directories and jars, in search order; {@code lib/*} stands for the jars in {@code
   *     lib}
   * @return the class path
   * @throws IOException naming the first path that is missing or unreadable
   * @throws UnsatisfiedLinkError if the native library does not load
   */
  public static ClassPath open(Path... paths) throws IOException {
    List<Place> places = new ArrayList<>();
    for (Path path : paths) {
      places.add(new Place(Place.Kind.PATH, path));
    }
    return new ClassPath(Place.open(places));
  }

  /**
   * Reads a class file.
   *
   * @param binaryName such as {@code com.example.Outer$Inner}
   * @return exactly the file's bytes, in a new array
   * @throws ClassNotFoundException if there is no such class, or, with a cause that names the jar,
   *     the entry and the reason, if it cannot be read
   */
  public byte[] readClass(String binaryName) throws ClassNotFoundException {
    try {
      ClassFile file = search.findClass(binaryName, false, null);
      if (file != null) {
        return file.bytes();
      }
    } catch (IOException e) {
      throw new ClassNotFoundException(binaryName, e);
    }
    throw search.withDamage(new ClassNotFoundException(binaryName));
  }

  /**
   * Lists files, whether or not the jars have directory entries.
   *
   * @param prefix what their names start with, such as {@code config/}; empty for all
   * @return the winning copy of each, sorted by name
   * @throws IOException if the class path is closed
   */
  public List<Location> listResources(String prefix) throws IOException {
    return Reports.resources(search, prefix);
  }

  /**
   * Finds the classes that are there more than once, with differing bytes.
   *
   * @return the conflicts, sorted by class name
   * @throws IOException if the class path is closed
   */
  public List<Conflict> conflicts() throws IOException {
    return Reports.conflicts(search);
  }

  /** Lets go of every file. From now on no class is found. */
  @Override
  public void close() throws IOException {
    search.close();
  }
}
