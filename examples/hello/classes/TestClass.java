import org.jspecify.annotations.NullMarked;

/** Compiled to a folder of its own, where only {@code MClasLoader} looks. */
@NullMarked
public class TestClass {
  /** Prints the message. */
  public void say(String message) {
    System.out.println(message);
  }
}
