package plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.Security;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** Installs the provider, and uses a cipher that the JDK lacks. */
public final class BouncyCastle implements Callable<String> {
  @Override
  public String call() throws GeneralSecurityException {
    if (Security.addProvider(new BouncyCastleProvider()) < 0) {
      throw new IllegalStateException("An earlier provider is still installed");
    }
    SecretKeySpec key = new SecretKeySpec(new byte[16], "Twofish");
    Cipher cipher = Cipher.getInstance("Twofish", "BC");
    cipher.init(Cipher.ENCRYPT_MODE, key);
    byte[] secret = cipher.doFinal("42".getBytes(UTF_8));
    cipher.init(Cipher.DECRYPT_MODE, key);
    return new String(cipher.doFinal(secret), UTF_8);
  }
}
