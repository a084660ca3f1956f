package drivers;

import java.io.File;
import java.io.IOException;
import java.util.List;
import org.springframework.boot.loader.tools.DefaultLaunchScript;
import org.springframework.boot.loader.tools.Layers;
import org.springframework.boot.loader.tools.Layouts;
import org.springframework.boot.loader.tools.Libraries;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.LoaderImplementation;
import org.springframework.boot.loader.tools.Repackager;

/** Packs a fat jar or war with the code behind Spring Boot's Maven plugin, from 2.7 to 4. */
public final class BootPacker {
  private BootPacker() {}

  /**
   * Takes the file to write, the application's jar or war, then its libraries. Options may go
   * first: {@code --classic}, {@code --layers}, {@code --properties-launcher}, {@code --script},
   * and {@code --unpack=NAME} for a library that must be a file when it runs.
   */
  public static void main(String[] args) throws IOException {
    List<String> options = List.of(args).stream().filter(word -> word.startsWith("--")).toList();
    List<File> files = List.of(args).stream().skip(options.size()).map(File::new).toList();
    Repackager packer = new Repackager(files.get(1));
    if (options.contains("--classic")) {
      packer.setLoaderImplementation(LoaderImplementation.CLASSIC);
    }
    if (options.contains("--layers")) {
      packer.setLayers(Layers.IMPLICIT);
    }
    if (options.contains("--properties-launcher")) {
      packer.setLayout(new Layouts.Expanded());
    }
    Libraries libraries =
        callback -> {
          for (File jar : files.subList(2, files.size())) {
            boolean unpack = options.contains("--unpack=" + jar.getName());
            callback.library(
                new Library(null, jar, LibraryScope.COMPILE, null, unpack, false, true));
          }
        };
    if (options.contains("--script")) {
      Scripted.pack(packer, files.get(0), libraries);
    } else {
      packer.repackage(files.get(0), libraries);
    }
  }

  /** Apart, because Boot 4 has no launch scripts and the verifier would look for their type. */
  private static final class Scripted {
    static void pack(Repackager packer, File target, Libraries libraries) throws IOException {
      packer.repackage(target, libraries, new DefaultLaunchScript(null, null));
    }
  }
}
