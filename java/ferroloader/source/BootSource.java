package ferroloader.source;

import ferroloader.bridge.Hit;
import ferroloader.jar.OpenFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * A part of a Spring Boot application, under Boot's own URL. Rust finds names and reads classes in
 * place; Boot's handler makes the URLs and opens them.
 */
final class BootSource implements Source {
  private final OpenFiles owner;
  private final URL location;
  private final CodeSource codeSource;
  private final @Nullable Manifest manifest;

  /** For the names that only Boot can answer for, such as the empty one. */
  private @Nullable Source boots;

  BootSource(OpenFiles owner, URL location, @Nullable Manifest manifest) {
    this.owner = owner;
    this.location = location;
    this.manifest = manifest;
    codeSource = new CodeSource(location, (CodeSigner[]) null);
  }

  @Override
  public @Nullable ClassFile classFile(Hit hit, String name, boolean isFile) throws IOException {
    // A file's name comes from Boot's own loader, which has defined the package already.
    ClassFile file = ClassFile.of(hit, codeSource, isFile ? null : manifest);
    return file != null ? file : boots().classFile(hit, name, isFile);
  }

  @Override
  public @Nullable URL url(Hit hit, String name) throws IOException {
    return hit.record() >= 0 ? new URL(location, hit.inUrl(name)) : boots().url(hit, name);
  }

  @Override
  public @Nullable InputStream open(Hit hit, String name) throws IOException {
    URL url = url(hit, name);
    return url == null ? null : owner.open(url, true);
  }

  private synchronized Source boots() throws IOException {
    return boots != null ? boots : (boots = new ForeignSource(owner, location, null));
  }
}
