package ferroloader.source;

import ferroloader.bridge.Hit;
import ferroloader.jar.OpenFiles;
import ferroloader.url.UrlText;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import org.jspecify.annotations.Nullable;

/** A directory. Its resources have the JDK's own {@code file:} URLs. */
final class DirectorySource implements Source {
  private final OpenFiles owner;
  private final URL location;
  private final CodeSource codeSource;

  DirectorySource(OpenFiles owner, URL location) {
    this.owner = owner;
    this.location = location;
    codeSource = new CodeSource(location, (CodeSigner[]) null);
  }

  @Override
  public @Nullable ClassFile classFile(Hit hit, String name, boolean isFile) {
    return ClassFile.of(hit, codeSource, null);
  }

  @Override
  public @Nullable URL url(Hit hit, String name) throws IOException {
    URL url = new URL(location, hit.inUrl(name));
    // URL's way with dots can lead outside where the file system's does not, as for "..r/..".
    boolean isInside =
        !name.contains("..")
            || (url.getFile().startsWith(new URL(location, ".").getFile())
                && (File.separatorChar == '/' || staysInsideOnWindows(name)));
    return isInside ? url : null;
  }

  /** Which names it refuses there, and whether it follows links, depends on the JDK's version. */
  private boolean staysInsideOnWindows(String name) {
    try {
      File root = new File(UrlText.unescape(location.getFile())).getCanonicalFile();
      File file = new File(root, name).getCanonicalFile();
      return file.getPath().startsWith(root.getPath()) && file.exists();
    } catch (IOException refused) {
      return false;
    }
  }

  @Override
  public @Nullable InputStream open(Hit hit, String name) throws IOException {
    URL url = url(hit, name);
    return url == null ? null : owner.open(url, false);
  }
}
