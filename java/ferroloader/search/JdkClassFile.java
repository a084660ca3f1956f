package ferroloader.search;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.util.jar.JarEntry;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** A class that the JDK reads: from a signed jar, or through a URL of another scheme. */
final class JdkClassFile extends ClassFile {
  private final URL location;
  private final InputStream content;
  private final @Nullable Manifest manifest;
  private final @Nullable JarEntry entry;

  JdkClassFile(
      ClassFile found,
      URL location,
      InputStream content,
      @Nullable Manifest manifest,
      @Nullable JarEntry entry) {
    super(found.source, found.hit, found.className);
    this.location = location;
    this.content = content;
    this.manifest = manifest;
    this.entry = entry;
  }

  @Override
  public URL location() {
    return location;
  }

  /** Never, because one foreign URL may lead to several jars. */
  @Override
  public boolean isAdmittedTo(String packageName) {
    return false;
  }

  @Override
  public @Nullable Manifest manifest(String packageName, boolean isWhole) {
    return manifest;
  }

  @Override
  public byte[] read() throws IOException {
    return content.readAllBytes();
  }

  @Override
  public ByteBuffer borrowBytes() throws IOException {
    return ByteBuffer.wrap(read());
  }

  @Override
  public CodeSource codeSource() {
    return new CodeSource(location, entry == null ? null : entry.getCodeSigners());
  }

  @Override
  public boolean isInPlainJar() {
    return false;
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
