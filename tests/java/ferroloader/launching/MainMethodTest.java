package ferroloader.launching;

import ferroloader.support.Javac;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Java 17 refuses most of these programs and 25 runs them, as 21 does in preview: the real launcher
 * decides.
 */
class MainMethodTest extends Launches {
  private void compile(String classes) throws IOException {
    Javac.compile(classes.replaceAll("<(\\w+)>", "{ System.out.println(\"$1\"); }"))
        .writeDirectory(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "class Main { public static void main(String... a) <varargs> }",
        "interface Main { static void main(String[] a) <interface> }",
        "class Main extends B { static <init> } class B { public static void main(String[] a) <b>"
            + " }",
        "class Main { static <init> }",
        "class Main { public static int main(String[] a) { return 0; } }",
        "class Main { static void main(String[] a) <unexported> }",
        "class Main { private static void main(String[] a) <private> }",
        "class Main { static void main() <bare> }",
        "class Main { Main() <constructed> public void main(String[] a) <instance> }",
        "class Main { static void main() <bare> void main(String[] a) <arguments> }",
        "class Main { void main() <bare> private void main(String[] a) <private> }",
        "class Main extends B { void main() <bare> } class B { protected void main(String[] a) <b>"
            + " }",
        "class Main implements I {} interface I { default void main() <default> }",
        "class Main { private Main() {} void main() <instance> }",
        "class Main { Main(int i) {} void main() <instance> }",
        "abstract class Main { void main() <instance> }"
      })
  void choosesOrRefusesAsJavaDoes(String classes) throws IOException {
    compile(classes);
    setup = jvm -> jvm.options("--enable-preview");

    assertSameAsJava("Main");
  }

  @Test
  void missingMainIsNamed() throws IOException {
    compile("class Main {}");

    assertFailsLikeJava("Error: Main method not found in class Main", "Main");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "java itself prints the parts out of order")
  void failingInitialiserIsAnUncaughtError() throws IOException {
    compile("class Main { static int i = 1 / 0; public static void main(String[] a) <ran> }");

    assertFailsLikeJava("in thread \"main\" java.lang.ExceptionInInitializerError", "Main");
  }

  @Test
  void typeMissingFromASignatureIsNamed() throws IOException {
    Javac.compile(
            "class Main { public void f(Gone g) {} public static void main(String[] a) {} }",
            "class Gone {}")
        .remove("Gone.class")
        .writeDirectory(folder);

    assertFailsLikeJava("NoClassDefFoundError: Gone", "Main");
  }
}
