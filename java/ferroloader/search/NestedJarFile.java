package ferroloader.search;

import ferroloader.bridge.EntryFacts;
import ferroloader.bridge.NativeIndex;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * An unsigned nested jar as a {@code JarFile}, read in place. Spring and Tomcat ask for one of
 * every jar that they scan. The superclass insists on a file, and gets the outer jar, which it
 * never reads.
 */
final class NestedJarFile extends JarFile {
  private final Lease lease;
  private final int element;
  private @Nullable Manifest manifest;

  private NestedJarFile(Lease lease) throws IOException {
    super(lease.source.element.path, false);
    this.lease = lease;
    element = lease.source.element.position;
  }

  /** Takes over the lease. */
  static JarFile of(Lease lease) throws IOException {
    try {
      return new NestedJarFile(lease);
    } catch (IOException e) {
      lease.close();
      throw e;
    }
  }

  @Override
  public String getName() {
    return lease.source.element.label;
  }

  @Override
  public @Nullable String getComment() {
    return null;
  }

  @Override
  public int size() {
    try {
      return lease.index().entryCount(element);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable ZipEntry getEntry(String name) {
    try {
      long hit = lease.find(name);
      return hit == NativeIndex.NONE ? null : entry(hit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Stream<JarEntry> stream() {
    return IntStream.range(0, size()).mapToObj(number -> entry(NativeIndex.hit(element, number)));
  }

  @Override
  public Stream<JarEntry> versionedStream() {
    return stream();
  }

  @Override
  public Enumeration<JarEntry> entries() {
    return Collections.enumeration(stream().toList());
  }

  @Override
  public synchronized @Nullable InputStream getInputStream(ZipEntry entry) throws IOException {
    long hit = lease.find(entry.getName());
    return hit == NativeIndex.NONE ? null : lease.source.open(hit, lease.source.search.openFiles);
  }

  @Override
  public synchronized @Nullable Manifest getManifest() throws IOException {
    if (manifest == null && lease.source.element.hasManifest) {
      manifest = new Manifest(BytesStream.of(lease.index().manifest(element), null));
    }
    return manifest;
  }

  @Override
  public void close() throws IOException {
    try (lease) {
      super.close();
    }
  }

  private JarEntry entry(long hit) {
    try {
      return new Entry(lease.index().describeEntry(hit));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class Entry extends JarEntry {
    Entry(EntryFacts facts) {
      super(facts.name);
      setMethod(facts.isStored ? STORED : DEFLATED);
      setSize(facts.size);
      setCompressedSize(facts.compressedSize);
      setCrc(facts.crc);
    }

    /** The outer jar's: the index keeps no times. */
    @Override
    public long getTime() {
      return lease.source.element.lastModified;
    }

    @Override
    public @Nullable Attributes getAttributes() throws IOException {
      Manifest whole = getManifest();
      return whole == null ? null : whole.getAttributes(getName());
    }
  }
}
