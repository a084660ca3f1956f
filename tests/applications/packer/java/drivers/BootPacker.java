package drivers;

import java.io.File;
import java.io.IOException;
import java.util.List;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

/** Packs a fat jar with the code behind Spring Boot's Maven plugin. */
public final class BootPacker {
  private BootPacker() {}

  /** Takes the fat jar to write, the application's jar, then its libraries. */
  public static void main(String[] args) throws IOException {
    new Repackager(new File(args[1]))
        .repackage(
            new File(args[0]),
            packer -> {
              for (String jar : List.of(args).subList(2, args.length)) {
                packer.library(new Library(new File(jar), LibraryScope.COMPILE));
              }
            });
  }
}
