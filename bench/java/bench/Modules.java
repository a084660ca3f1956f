package bench;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The output directories that a build of many modules puts in front of its test class path. */
final class Modules {
  private static final int COUNT = 200;
  private static final int CLASSES_IN_A_PACKAGE = 5;
  private static final List<String> PACKAGES = List.of("api", "model", "internal", "internal/io");

  /** Spark's jars have classes under com/ and org/ too, and most of them under the last. */
  private static final List<String> PREFIXES =
      List.of("com/example/shop", "com/example/shop", "org/example/shop", "org/apache/spark/shop");

  private Modules() {}

  static List<Path> directories(Path root) {
    return IntStream.range(0, COUNT)
        .mapToObj(module -> root.resolve("module" + module + "/target/classes"))
        .toList();
  }

  /** One class of each module, so that a loader cannot win by leaving the directories out. */
  static List<String> classes() {
    return IntStream.range(0, COUNT)
        .mapToObj(module -> name(module, PACKAGES.get(0), 0).replace('/', '.'))
        .toList();
  }

  static void write(Path root) throws IOException {
    List<Path> directories = directories(root);
    for (int module = 0; module < COUNT; module++) {
      Path directory = directories.get(module);
      for (String folder : PACKAGES) {
        for (int i = 0; i < CLASSES_IN_A_PACKAGE; i++) {
          writeEmptyClass(directory, name(module, folder, i));
        }
      }
      Path metadata = Files.createDirectories(directory.resolve("META-INF"));
      Files.writeString(metadata.resolve("build.properties"), "module=" + module);
    }
  }

  private static String name(int module, String folder, int index) {
    String prefix = PREFIXES.get(module % PREFIXES.size());
    return prefix + "/module" + module + "/" + folder + "/Type" + index;
  }

  private static void writeEmptyClass(Path directory, String name) throws IOException {
    Path file = directory.resolve(name + ".class");
    Files.createDirectories(file.getParent());
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
      out.writeInt(0xCAFEBABE);
      out.writeInt(61); // Java 17
      out.writeShort(5); // Constants 1 to 4: a name, then its class, twice.
      List<String> types = List.of(name, "java/lang/Object");
      for (int i = 0; i < types.size(); i++) {
        out.writeByte(1);
        out.writeUTF(types.get(i));
        out.writeByte(7);
        out.writeShort(2 * i + 1);
      }
      out.writeShort(0x21); // public
      out.writeShort(2); // this class
      out.writeShort(4); // its superclass
      out.writeLong(0); // no interfaces, fields, methods or attributes
    }
  }
}
