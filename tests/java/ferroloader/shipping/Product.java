package ferroloader.shipping;

import ferroloader.support.Jar;
import ferroloader.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The product as it is shipped, to take apart and repack. */
final class Product {
  static final Path CHECKOUT = Path.of(System.getProperty("ferroloader.root"));
  static final String VERSION = System.getProperty("ferroloader.version");
  static final String LIBRARY_FILE = System.mapLibraryName("ferroloader");

  /** The folder with cargo-zigbuild, or empty if the library was built without it. */
  static final String ZIGBUILD = System.getProperty("ferroloader.zigbuild", "");

  private Product() {}

  static Jar jar() throws IOException {
    return read(Jvm.productJar());
  }

  static Jar jarWithoutLibrary() throws IOException {
    return jar().remove(libraryEntry());
  }

  static String libraryEntry() {
    String platform = System.getProperty("ferroloader.platform");
    return "META-INF/native/ferroloader/" + platform + "/" + LIBRARY_FILE;
  }

  static byte[] library() throws IOException {
    return jar().entries().get(libraryEntry());
  }

  /** Writes the library into a folder and returns its file. */
  static Path installLibrary(Path folder) throws IOException {
    return Files.write(Files.createDirectories(folder).resolve(LIBRARY_FILE), library());
  }

  static Jar read(Path file) throws IOException {
    Jar jar = new Jar();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        jar.add(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    return jar;
  }
}
