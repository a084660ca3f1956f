package ferroloader.contract;

import static ferroloader.support.ClassFiles.tagOf;
import static ferroloader.support.Resources.bytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Turns what a loader returns into text that can be compared. */
final class Descriptions {
  private Descriptions() {}

  /** The answer or the exception's class, and its message where callers read a name from it. */
  static String attempt(Callable<?> question) {
    try {
      return String.valueOf(question.call());
    } catch (Exception | LinkageError | java.util.ServiceConfigurationError thrown) {
      Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
      String message = cause instanceof ClassNotFoundException ? ": " + cause.getMessage() : "";
      return "throws " + cause.getClass().getName() + message;
    }
  }

  static String ofClass(Class<?> type) {
    if (type.getModule().isNamed()) {
      return type.getName() + " in " + type.getModule();
    }
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return "%s says %s, from <%s>, signed by %s and %s, %s, sealed here: %s"
        .formatted(
            type.getName(),
            attempt(() -> tagOf(type)),
            source.getLocation(),
            ofSigners(source.getCodeSigners()),
            ofCertificates(type.getSigners()),
            ofPackage(type.getPackage()),
            type.getPackage().isSealed(source.getLocation()));
  }

  static String ofPackage(Package described) {
    return "package "
        + described.getName()
        + Arrays.asList(
            described.getSpecificationTitle(),
            described.getSpecificationVersion(),
            described.getSpecificationVendor(),
            described.getImplementationTitle(),
            described.getImplementationVersion(),
            described.getImplementationVendor())
        + (described.isSealed() ? " sealed" : "");
  }

  /** Callers compare URLs and keep them as text, so the text must stand for the same URL. */
  static String ofUrl(URL url) throws MalformedURLException {
    if (url == null) {
      return null;
    }
    URL rebuilt = Probe.parse(url.toString());
    return "<%s host=%s file=%s ref=%s query=%s> same as its text: %s %s %s"
        .formatted(
            url,
            url.getHost(),
            url.getFile(),
            url.getRef(),
            url.getQuery(),
            url.equals(rebuilt),
            rebuilt.equals(url),
            url.hashCode() == rebuilt.hashCode());
  }

  /** Short text as it is, anything else by length and checksum. Closes the stream. */
  static String ofContent(InputStream stream) throws IOException {
    if (stream == null) {
      return null;
    }
    byte[] content = bytes(stream);
    String text = new String(content, ISO_8859_1);
    CRC32 checksum = new CRC32();
    checksum.update(content);
    return text.matches("[ -~]{0,40}")
        ? "'" + text + "'"
        : content.length + " bytes, CRC " + Long.toHexString(checksum.getValue());
  }

  static List<Object> ofJarConnection(JarURLConnection connection) throws IOException {
    JarFile jar = connection.getJarFile();
    JarEntry entry = connection.getJarEntry();
    // Certificates are known only once the entry has been read.
    String content = ofContent(jar.getInputStream(entry));
    return Arrays.asList(
        connection.getJarFileURL(),
        connection.getEntryName(),
        jar.getName(),
        jar.size(),
        new TreeSet<>(connection.getManifest().getEntries().keySet()),
        connection.getMainAttributes().entrySet(),
        connection.getAttributes() == null,
        entry.getName(),
        entry.getRealName(),
        entry.getSize(),
        entry.getCrc(),
        content,
        ofCertificates(connection.getCertificates()));
  }

  private static List<List<String>> ofSigners(CodeSigner[] signers) {
    if (signers == null) {
      return null;
    }
    return Stream.of(signers)
        .map(signer -> ofCertificates(signer.getSignerCertPath().getCertificates().toArray()))
        .toList();
  }

  private static List<String> ofCertificates(Object[] certificates) {
    if (certificates == null) {
      return null;
    }
    return Stream.of(certificates)
        .map(certificate -> ((X509Certificate) certificate).getSubjectX500Principal().getName())
        .toList();
  }
}
