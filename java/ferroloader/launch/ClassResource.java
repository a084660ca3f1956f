package ferroloader.launch;

import ferroloader.launch.jdk.Resource;
import ferroloader.source.ClassFile;
import ferroloader.source.Search;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.security.CodeSigner;
import java.util.Objects;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * A class file as the JDK's loaders take it. One that could not be read fails when they read it.
 */
final class ClassResource extends Resource {
  private final Search search;
  private final String name;
  private @Nullable ClassFile file;
  private @Nullable IOException failure;

  private ClassResource(Search search, String name) {
    this.search = search;
    this.name = name;
  }

  static @Nullable Resource find(Search search, String name) {
    ClassResource resource = new ClassResource(search, name);
    try {
      resource.file = search.findClass(name, true, null);
      return resource.file == null ? null : resource;
    } catch (IOException e) {
      resource.failure = e;
      return resource;
    }
  }

  private ClassFile file() throws IOException {
    if (file == null) {
      throw Objects.requireNonNull(failure);
    }
    return file;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public @Nullable URL getURL() {
    return search.findResource(name);
  }

  @Override
  public @Nullable URL getCodeSourceURL() {
    return file == null ? null : file.codeSource().getLocation();
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return new ByteArrayInputStream(getBytes());
  }

  @Override
  public int getContentLength() throws IOException {
    return file().length();
  }

  @Override
  public byte[] getBytes() throws IOException {
    return file().bytes();
  }

  @Override
  public @Nullable ByteBuffer getByteBuffer() {
    return null;
  }

  @Override
  public @Nullable Manifest getManifest() throws IOException {
    return file().manifest();
  }

  @Override
  public CodeSigner @Nullable [] getCodeSigners() {
    return file == null ? null : file.codeSource().getCodeSigners();
  }
}
