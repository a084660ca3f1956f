package bench.probe;

/** The least program that shows that it ran. */
public final class Empty {
  private Empty() {}

  /** Ignores its arguments. */
  public static void main(String[] args) {
    System.out.println("ran");
  }
}
