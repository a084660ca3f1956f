package ferroloader.support;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles source text in this JVM, for Java 17. */
public final class Javac {
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile("public\\s+(?:\\w+\\s+)*?(?:class|interface|enum|record)\\s+(\\w+)");

  private Javac() {}

  /** Compiles against the tests' own class path, the product included. */
  public static Jar compile(String... sources) throws IOException {
    return compile(Jvm.testClassPath(), sources);
  }

  /** Compiles against a class path and returns the class files, or throws the compiler's errors. */
  public static Jar compile(List<Path> classPath, String... sources) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    Path output = Files.createTempDirectory("javac");
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
      StringWriter errors = new StringWriter();
      List<String> options = List.of("--release", "17", "-proc:none");
      List<JavaFileObject> units = Stream.of(sources).map(Javac::unit).toList();
      if (!compiler.getTask(errors, files, null, options, null, units).call()) {
        throw new AssertionError("The source does not compile:\n" + errors);
      }
      return read(output);
    } finally {
      List<Path> written = new ArrayList<>(tree(output));
      while (!written.isEmpty()) {
        Files.delete(written.remove(written.size() - 1));
      }
    }
  }

  private static JavaFileObject unit(String source) {
    Matcher publicType = PUBLIC_TYPE.matcher(source);
    String name = source.contains("{") ? "Source" + source.hashCode() : "package-info";
    URI uri = URI.create("string:///" + (publicType.find() ? publicType.group(1) : name) + ".java");
    return new SimpleJavaFileObject(uri, JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return source;
      }
    };
  }

  private static Jar read(Path output) throws IOException {
    Jar classes = new Jar();
    for (Path file : tree(output)) {
      if (Files.isRegularFile(file)) {
        classes.add(
            output.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
      }
    }
    return classes;
  }

  private static List<Path> tree(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.sorted().toList();
    }
  }
}
