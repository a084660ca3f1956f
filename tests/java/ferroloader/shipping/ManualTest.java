package ferroloader.shipping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Named.named;

import ferroloader.support.Jar;
import ferroloader.support.Javac;
import ferroloader.support.Jvm;
import ferroloader.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's Java blocks, under the convention that CONTRIBUTING.md describes. */
class ManualTest {
  private static final Pattern BLOCK =
      Pattern.compile(
          "```java\n(?<code>.*?)```(?:[^`]*prints:\\s*```text\n(?<output>.*?)```)?",
          Pattern.DOTALL);
  private static final Pattern PROGRAM =
      Pattern.compile("public (?:final )?class (\\w+).*void main\\(", Pattern.DOTALL);

  private static final String HELLO =
      """
      package com.example;

      public class Hello implements Runnable {
        public static void main(String[] args) {
          new Hello().run();
        }

        public void run() {
          System.out.println("hello");
        }
      }
      """;

  @TempDir Path folder;

  /** The output is null where the page shows none. */
  record Block(String code, String output) {}

  @ParameterizedTest
  @MethodSource("blocks")
  void aJavaBlockIsAnExcerptOfAnExampleOrAProgramThatRuns(Block block) throws IOException {
    if (isExcerpt(block.code())) {
      return;
    }
    Matcher program = PROGRAM.matcher(block.code());
    assertTrue(program.find(), "neither a program nor in examples/:\n" + block.code());

    Outcome outcome = run(block.code(), program.group(1)).assertSuccess();

    if (block.output() != null) {
      assertEquals(stripped(block.output()), stripped(outcome.stdout()));
    }
  }

  static List<Named<Block>> blocks() throws IOException {
    List<Path> pages = new ArrayList<>(files("docs", ".md"));
    try (Stream<Path> top = Files.list(Product.CHECKOUT)) {
      top.filter(path -> path.toString().endsWith(".md")).forEach(pages::add);
    }
    List<Named<Block>> blocks = new ArrayList<>();
    for (Path page : pages) {
      String text = Files.readString(page);
      for (Matcher found = BLOCK.matcher(text); found.find(); ) {
        long line = text.substring(0, found.start()).lines().count() + 1;
        Block block = new Block(found.group("code"), found.group("output"));
        blocks.add(named(page.getFileName() + ":" + line, block));
      }
    }
    return blocks;
  }

  private Outcome run(String source, String mainClass) throws IOException {
    Jar hello =
        Javac.compile(HELLO)
            .add("META-INF/services/java.lang.Runnable", "com.example.Hello\n")
            .add("config/app.properties", "greeting=hello\n");
    for (String jar : List.of("lib/hello.jar", "plugins/hello.jar", "app.jar")) {
      Files.createDirectories(folder.resolve(jar).getParent());
      hello.writeTo(folder.resolve(jar));
    }
    hello.writeDirectory(folder.resolve("classes"));

    Path program =
        Javac.compile(List.of(Jvm.productJar()), source).writeDirectory(folder.resolve("program"));
    return Jvm.current().directory(folder).classPath(Jvm.productJar(), program).run(mainClass);
  }

  private static boolean isExcerpt(String code) throws IOException {
    assertFalse(code.isBlank(), "an empty block");
    for (Path example : files("examples", ".java")) {
      if (Collections.indexOfSubList(stripped(Files.readString(example)), stripped(code)) >= 0) {
        return true;
      }
    }
    return false;
  }

  private static List<String> stripped(String text) {
    return text.strip().lines().map(String::strip).toList();
  }

  private static List<Path> files(String under, String extension) throws IOException {
    try (Stream<Path> paths = Files.walk(Product.CHECKOUT.resolve(under))) {
      return paths.filter(path -> path.toString().endsWith(extension)).sorted().toList();
    }
  }
}
