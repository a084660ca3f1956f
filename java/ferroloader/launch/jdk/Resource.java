package ferroloader.launch.jdk;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.security.CodeSigner;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** The members of {@code jdk.internal.loader.Resource} that the JDK's loaders use. */
public abstract class Resource {
  protected Resource() {}

  public abstract String getName();

  public abstract @Nullable URL getURL();

  public abstract @Nullable URL getCodeSourceURL();

  public abstract InputStream getInputStream() throws IOException;

  public abstract int getContentLength() throws IOException;

  public abstract byte[] getBytes() throws IOException;

  public abstract @Nullable ByteBuffer getByteBuffer() throws IOException;

  public abstract @Nullable Manifest getManifest() throws IOException;

  public abstract CodeSigner @Nullable [] getCodeSigners();
}
