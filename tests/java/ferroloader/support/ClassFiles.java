package ferroloader.support;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Random;

/**
 * Generates class files without a compiler. Each class is public, is a {@link Runnable}, and
 * returns a tag from {@code toString()}, which tells copies of one class apart.
 */
public final class ClassFiles {
  private static final String OBJECT = "java.lang.Object";
  private static final int JAVA_8 = 52;
  private static final int PUBLIC = 0x01;
  private static final int SUPER = 0x20;

  private final ByteArrayOutputStream poolBytes = new ByteArrayOutputStream();
  private final DataOutputStream pool = new DataOutputStream(poolBytes);
  private final ByteArrayOutputStream bodyBytes = new ByteArrayOutputStream();
  private final DataOutputStream body = new DataOutputStream(bodyBytes);
  private int nextConstant = 1;

  private ClassFiles() {}

  /** A class that extends {@code Object}. */
  public static byte[] of(String name, String tag) {
    return of(name, tag, OBJECT);
  }

  /** A class that extends one with a public constructor without arguments. */
  public static byte[] of(String name, String tag, String superclass) {
    return generate(name, tag, superclass, new byte[0]);
  }

  /** A class of exactly {@code size} bytes, filled with noise in an attribute the JVM ignores. */
  public static byte[] ofSize(String name, String tag, int size) {
    return generate(name, tag, OBJECT, noise(size - of(name, tag).length));
  }

  /** Bytes that are the same on each run and that compress by about half. */
  public static byte[] noise(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    for (int i = 0; i < size; i++) {
      bytes[i] &= (byte) 0xc3;
    }
    return bytes;
  }

  /** The entry name of a class: {@code p/A.class} for {@code p.A}. */
  public static String entryName(String className) {
    return className.replace('.', '/') + ".class";
  }

  /** Instantiates a generated class and returns its tag. */
  public static String tagOf(Class<?> generated) throws ReflectiveOperationException {
    return generated.getConstructor().newInstance().toString();
  }

  private static byte[] generate(String name, String tag, String superclass, byte[] padding) {
    try {
      return new ClassFiles().write(name, tag, superclass, padding);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] write(String name, String tag, String superclass, byte[] padding)
      throws IOException {
    int superType = type(superclass);
    int superConstructor = constant(10, superType, constant(12, utf8("<init>"), utf8("()V")));
    shorts(body, PUBLIC | SUPER, type(name), superType, 1, type("java.lang.Runnable"), 0, 3);
    method("<init>", "()V", 0x2a, 0xb7, 0, superConstructor, 0xb1); // aload_0 invokespecial return
    method("run", "()V", 0xb1); // return
    method("toString", "()Ljava/lang/String;", 0x12, constant(8, utf8(tag)), 0xb0); // ldc areturn
    shorts(body, 1, utf8("Padding"));
    body.writeInt(padding.length);
    body.write(padding);

    ByteArrayOutputStream file = new ByteArrayOutputStream();
    shorts(new DataOutputStream(file), 0xcafe, 0xbabe, 0, JAVA_8, nextConstant);
    poolBytes.writeTo(file);
    bodyBytes.writeTo(file);
    return file.toByteArray();
  }

  private void method(String name, String descriptor, int... code) throws IOException {
    shorts(body, PUBLIC, utf8(name), utf8(descriptor), 1, utf8("Code"));
    body.writeInt(12 + code.length);
    shorts(body, 1, 1); // One stack slot, one local.
    body.writeInt(code.length);
    for (int instruction : code) {
      body.write(instruction);
    }
    shorts(body, 0, 0); // No handlers, no attributes.
  }

  private int type(String name) throws IOException {
    return constant(7, utf8(name.replace('.', '/')));
  }

  private int utf8(String text) throws IOException {
    pool.write(1);
    pool.writeUTF(text);
    return nextConstant++;
  }

  private int constant(int kind, int... references) throws IOException {
    pool.write(kind);
    shorts(pool, references);
    return nextConstant++;
  }

  private static void shorts(DataOutputStream out, int... values) throws IOException {
    for (int value : values) {
      out.writeShort(value);
    }
  }
}
