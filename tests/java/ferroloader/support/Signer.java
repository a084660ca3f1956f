package ferroloader.support;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import jdk.security.jarsigner.JarSigner;

/** Signs jars with throwaway keys, each generated at its first use in a JVM. */
public enum Signer {
  /** Has the subject {@code CN=FIRST} and adds {@code META-INF/FIRST.SF} and {@code .RSA}. */
  FIRST("RSA"),
  /** Has the subject {@code CN=SECOND} and adds {@code META-INF/SECOND.SF} and {@code .EC}. */
  SECOND("EC");

  private static final String PASSWORD = "fixture";

  private final String algorithm;
  private JarSigner signer;

  Signer(String algorithm) {
    this.algorithm = algorithm;
  }

  /** Returns a signed copy, which can be changed further to break the signature. */
  public synchronized Jar sign(Jar jar) throws IOException {
    if (signer == null) {
      signer = new JarSigner.Builder(generateKey()).signerName(name()).build();
    }
    ByteArrayOutputStream signed = new ByteArrayOutputStream();
    Path unsigned = jar.writeTo(Files.createTempFile("unsigned", ".jar"));
    try (ZipFile zip = new ZipFile(unsigned.toFile())) {
      signer.sign(zip, signed);
    } finally {
      Files.delete(unsigned);
    }
    return read(signed.toByteArray());
  }

  private KeyStore.PrivateKeyEntry generateKey() throws IOException {
    Path directory = Files.createTempDirectory("keys");
    Path store = directory.resolve("keys.p12");
    ProcessBuilder keytool =
        new ProcessBuilder(Jvm.current().tool("keytool"), "-keystore", store.toString());
    String options = "-genkeypair -alias key -keyalg %s -dname CN=%s -storepass %s";
    for (String option : options.formatted(algorithm, name(), PASSWORD).split(" ")) {
      keytool.command().add(option);
    }
    try {
      Outcome.of(keytool).assertSuccess();
      char[] password = PASSWORD.toCharArray();
      return (KeyStore.PrivateKeyEntry)
          KeyStore.getInstance(store.toFile(), password)
              .getEntry("key", new KeyStore.PasswordProtection(password));
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    } finally {
      Files.deleteIfExists(store);
      Files.delete(directory);
    }
  }

  private static Jar read(byte[] archive) throws IOException {
    Jar jar = new Jar();
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(archive))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        jar.add(entry.getName(), in.readAllBytes());
      }
    }
    return jar;
  }
}
