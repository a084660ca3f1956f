package ferroloader.source;

import ferroloader.bridge.Element;
import ferroloader.bridge.Hit;
import ferroloader.jar.OpenFiles;
import ferroloader.jar.OpenJar;
import ferroloader.jar.SignedStream;
import ferroloader.url.JarHandler;
import ferroloader.url.UrlText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLStreamHandler;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** A local jar, or a folder in one. */
final class JarSource implements Source {
  private final OpenFiles owner;
  private final Element element;
  private final OpenJar jar;
  private final CodeSource unsigned;

  /** What the URL of each entry starts with, behind {@code jar:} and up to {@code !/}. */
  private final String root;

  /** Opens every entry if it is not null. */
  private final @Nullable URLStreamHandler handler;

  private volatile @Nullable Manifest manifest;

  JarSource(
      OpenFiles owner, Element element, OpenJar jar, URL url, @Nullable URLStreamHandler handler) {
    this.owner = owner;
    this.element = element;
    this.jar = jar;
    this.handler = handler;
    String file = url.getFile();
    root =
        element.isFolderInJar() ? file.substring(0, file.indexOf("!/") + 2) : element.url() + "!/";
    // The JDK takes jar:file:x.jar!/ for file:x.jar.
    boolean isWrapped = url.getProtocol().equals("jar") && !element.isFolderInJar();
    unsigned = new CodeSource(isWrapped ? UrlText.parse(element.url()) : url, (CodeSigner[]) null);
  }

  @Override
  public @Nullable ClassFile classFile(Hit hit, String name, boolean isFile) throws IOException {
    if (jar.facts.isSigned()) {
      return verified(hit);
    }
    if (manifest == null && element.hasManifest()) {
      manifest = jar.manifest();
    }
    return ClassFile.of(hit, unsigned, manifest);
  }

  private ClassFile verified(Hit hit) throws IOException {
    try (SignedStream content = new SignedStream(jar, hit.record())) {
      byte[] bytes = content.readAllBytes();
      // The JDK checks a folder in a signed jar too, but gives its classes no manifest or signers.
      if (!element.hasManifest()) {
        return new ClassFile(bytes, unsigned, null);
      }
      CodeSource signed = new CodeSource(unsigned.getLocation(), content.entry.getCodeSigners());
      return new ClassFile(bytes, signed, jar.verifier().getManifest());
    }
  }

  @Override
  public URL url(Hit hit, String name) throws IOException {
    String file = root.concat(hit.inUrl(name));
    return handler != null
        ? new URL("jar", "", -1, file, handler)
        : JarHandler.url(jar, owner, root, file, hit.record());
  }

  @Override
  public InputStream open(Hit hit, String name) throws IOException {
    return handler != null
        ? owner.open(url(hit, name), true)
        : jar.stream(hit.record(), owner, true);
  }
}
