package ferroloader.search;

import ferroloader.bridge.Element;
import ferroloader.bridge.EntryFacts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A signed jar. Rust finds its entries and checks their checksums, which the JDK never does; the
 * JDK reads them and checks the signatures. It opens the jar only when an entry is read.
 */
final class SignedJarSource extends JarSource {
  private SignedJarSource(SearchPath search, Element element, URL url) throws IOException {
    super(search, element, url);
  }

  static JarSource make(SearchPath search, Element element, URL url) throws IOException {
    return new SignedJarSource(search, element, url);
  }

  @Override
  ClassFile classFile(long hit, String className) throws IOException {
    ClassFile found = new ClassFile(this, hit, className);
    found.read();
    JarFile jar = ownJarFile();
    try {
      JarEntry entry = entry(jar, hit);
      // Opening the entry checks the manifest, which must happen before that describes a package.
      InputStream content = new GuardedStream(jar.getInputStream(entry), search.openFiles, null);
      // The JDK checks a folder in a signed jar too, but gives its classes no manifest and no
      // signers.
      return element.hasManifest
          ? new JdkClassFile(found, location, content, jar.getManifest(), entry)
          : new JdkClassFile(found, location, content, null, null);
    } catch (IllegalStateException | NullPointerException e) {
      throw GuardedStream.unlessOpen(search.openFiles, e);
    }
  }

  @Override
  InputStream open(long hit, @Nullable OpenFiles owner) throws IOException {
    try (InputStream unverified = super.open(hit, (OpenFiles) null)) {
      unverified.transferTo(OutputStream.nullOutputStream());
      JarFile jar = ownJarFile();
      return new GuardedStream(jar.getInputStream(entry(jar, hit)), search.openFiles, null);
    } catch (IOException e) {
      return FailedStream.of(e);
    } catch (IllegalStateException | NullPointerException e) {
      throw GuardedStream.unlessOpen(search.openFiles, e);
    }
  }

  private JarEntry entry(JarFile jar, long hit) throws IOException {
    EntryFacts facts = search.index.describeEntry(hit);
    JarEntry entry = jar.getJarEntry(facts.name);
    if (entry == null || entry.getCrc() != facts.crc) {
      throw new ZipException(
          element.label + "!/" + facts.name + ": the JDK has another version of the jar open");
    }
    return entry;
  }
}
