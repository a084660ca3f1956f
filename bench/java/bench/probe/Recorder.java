package bench.probe;

import java.io.DataOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Objects;

/** Writes the name and bytes of each class that it defines to a file, for {@link Floor}. */
final class Recorder extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final DataOutputStream recording;

  private Recorder(URL[] urls, File file) throws IOException {
    super(urls, getPlatformClassLoader());
    recording = new DataOutputStream(new FileOutputStream(file));
  }

  static ClassLoader open(URL[] urls, File file) throws IOException {
    return new Recorder(urls, file);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Class<?> found = super.findClass(name);
    String entry = name.replace('.', '/') + ".class";
    try (InputStream in = Objects.requireNonNull(getResourceAsStream(entry))) {
      byte[] bytes = in.readAllBytes();
      synchronized (recording) {
        recording.writeUTF(name);
        recording.writeInt(bytes.length);
        recording.write(bytes);
      }
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    return found;
  }
}
