package bench.probe;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Defines a {@link Recorder}'s classes from memory, without asking its parent for them first. */
public final class Floor extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private record Slice(int offset, int length) {}

  // One array, so that the collector has nothing to copy while the clock runs.
  private final byte[] recording;
  private final Map<String, Slice> classes = new LinkedHashMap<>();

  private Floor(File file) throws IOException {
    super(getPlatformClassLoader());
    try (InputStream in = new FileInputStream(file)) {
      recording = in.readAllBytes();
    }
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(recording));
    while (in.available() > 0) {
      String name = in.readUTF();
      int length = in.readInt();
      classes.put(name, new Slice(recording.length - in.available(), length));
      in.skipNBytes(length);
    }
  }

  static ClassLoader open(File recording) throws IOException {
    return new Floor(recording);
  }

  /** Lists a recording's classes in the order in which they were defined. */
  public static List<String> classNames(File recording) throws IOException {
    return List.copyOf(new Floor(recording).classes.keySet());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Slice slice = classes.get(name);
    if (slice == null) {
      return super.loadClass(name, resolve);
    }
    synchronized (slice) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, recording, slice.offset, slice.length);
    }
  }
}
