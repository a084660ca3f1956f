package drivers;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;

/** Compiles a Kotlin program, runs it, and fails unless its answer is right. */
public final class KotlinCompilation {
  private static final String SOURCE =
      """
      data class Square(val side: Int) { val area get() = side * side }

      fun areas() = (1..5).map(::Square).joinToString { it.area.toString() }
      """;
  private static final String EXPECTED = "1, 4, 9, 16, 25";

  private KotlinCompilation() {}

  /**
   * Works in the folder that the one argument names. Prints the program's answer, then the class of
   * the loader that defined the compiler.
   */
  public static void main(String[] args) throws Exception {
    Path classes = Files.createDirectories(Path.of(args[0], "classes"));
    compile(Files.writeString(Path.of(args[0], "Squares.kt"), SOURCE), classes);

    ClassLoader compilerLoader = K2JVMCompiler.class.getClassLoader();
    try (var program = new URLClassLoader(new URL[] {classes.toUri().toURL()}, compilerLoader)) {
      Object areas = program.loadClass("SquaresKt").getMethod("areas").invoke(null);
      if (!EXPECTED.equals(areas)) {
        throw new IllegalStateException("Expected " + EXPECTED + " but the program gave " + areas);
      }
      System.out.println("areas: " + areas);
    }
    System.out.println("loader: " + compilerLoader.getClass().getName());
  }

  private static void compile(Path source, Path classes) throws Exception {
    URL stdlib = kotlin.Unit.class.getProtectionDomain().getCodeSource().getLocation();
    String[] arguments = {
      "-no-stdlib",
      "-no-reflect",
      "-Xdisable-default-scripting-plugin",
      "-classpath",
      Path.of(stdlib.toURI()).toString(),
      "-d",
      classes.toString(),
      source.toString()
    };
    ExitCode exitCode = new K2JVMCompiler().exec(System.err, arguments);
    if (exitCode != ExitCode.OK) {
      throw new IllegalStateException("The compiler ended with " + exitCode);
    }
  }
}
