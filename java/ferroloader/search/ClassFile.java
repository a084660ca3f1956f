package ferroloader.search;

import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** A class that has been found, with all that a loader needs to define it. Rust reads its bytes. */
public class ClassFile implements Closeable {
  final Source source;
  final long hit;
  final String className;
  private byte @Nullable [] borrowed;

  ClassFile(Source source, long hit, String className) {
    this.source = source;
    this.hit = hit;
    this.className = className;
  }

  public URL location() {
    return source.location;
  }

  /** Whether an earlier class from the same place has been admitted to the package. */
  public boolean isAdmittedTo(String packageName) {
    return source.admittedPackages.contains(packageName);
  }

  public void admitTo(String packageName) {
    source.admittedPackages.add(packageName);
  }

  /**
   * The manifest that describes the class's package, if any does.
   *
   * @param isWhole false if only that package's headers are needed, which is much cheaper
   */
  public @Nullable Manifest manifest(String packageName, boolean isWhole) throws IOException {
    return source.manifest(packageName, isWhole);
  }

  public byte[] read() throws IOException {
    return source.search.index.readClass(hit, className);
  }

  /** Like {@link #read}, in an array that is used for another class once this one is closed. */
  public ByteBuffer borrowBytes() throws IOException {
    byte[] buffer = ClassBuffers.take();
    borrowed = buffer;
    int length = source.search.index.readClassInto(hit, buffer);
    return length < 0 ? ByteBuffer.wrap(read()) : ByteBuffer.wrap(buffer, 0, length);
  }

  /** Known only after {@link #read}, which checks the signatures. */
  public CodeSource codeSource() {
    return source.unsigned;
  }

  /** Whether it is in a local, unsigned jar. */
  public boolean isInPlainJar() {
    return source instanceof JarSource;
  }

  @Override
  public void close() throws IOException {
    if (borrowed != null) {
      ClassBuffers.giveBack(borrowed);
      borrowed = null;
    }
  }
}
