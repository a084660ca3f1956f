package ferroloader.loading;

import org.jspecify.annotations.Nullable;

/** Gives each name its route. This one is parent-first. */
public class Delegation {
  public final Parent parent;
  final Route parentFirst;

  public Delegation(@Nullable ClassLoader parent) {
    this.parent = new Parent(parent, false);
    parentFirst = new Route(this.parent, null);
  }

  public Route ofClass(String name) {
    return parentFirst;
  }

  public Route ofResource(String name) {
    return parentFirst;
  }
}
