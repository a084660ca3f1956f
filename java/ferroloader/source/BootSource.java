package ferroloader.source;

import ferroloader.bridge.Hit;
import ferroloader.jar.EntryStream;
import ferroloader.jar.OpenFiles;
import ferroloader.url.UrlText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * A part of a Spring Boot application, under Boot's own URL. Rust finds names and reads classes in
 * place; Boot's handler makes the URLs and opens them.
 */
final class BootSource implements Source {
  private final long search;
  private final OpenFiles owner;
  private final URL location;
  private final CodeSource codeSource;
  private final @Nullable Manifest manifest;

  /** For the names that only Boot can answer for, such as the empty one. */
  private final Source boots;

  BootSource(long search, OpenFiles owner, URL location, @Nullable Manifest manifest)
      throws IOException {
    this.search = search;
    this.owner = owner;
    this.location = location;
    this.manifest = manifest;
    codeSource = new CodeSource(location, (CodeSigner[]) null);
    boots = new ForeignSource(owner, location, null);
  }

  @Override
  public @Nullable ClassFile classFile(Hit hit, String name, boolean isFile) throws IOException {
    // A file's name comes from Boot's own loader, which has defined the package already.
    return isFound(hit)
        ? ClassFile.read(search, hit, name, isFile, codeSource, isFile ? null : manifest)
        : boots.classFile(hit, name, isFile);
  }

  @Override
  public @Nullable URL url(Hit hit, String name) throws IOException {
    return isFound(hit) ? new URL(location, UrlText.escape(name)) : boots.url(hit, name);
  }

  @Override
  public @Nullable InputStream open(Hit hit, String name) throws IOException {
    if (hit.bytes != null) {
      return EntryStream.of(Arrays.copyOf(hit.bytes, hit.length), owner, true);
    }
    URL url = url(hit, name);
    return url == null ? null : owner.open(url, true);
  }

  private static boolean isFound(Hit hit) {
    return hit.bytes != null || hit.record >= 0;
  }
}
