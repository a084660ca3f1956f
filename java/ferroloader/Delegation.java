package ferroloader;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/** Who is asked before a loader's own class path, and who after it. This one is parent-first. */
class Delegation {
  final Parent parent;

  Delegation(@Nullable ClassLoader parent) {
    this.parent = new Parent(parent);
  }

  @Nullable Class<?> classBefore(String className) {
    return parent.loadOrNull(className);
  }

  /** Who is asked for a class that the loader lacks. */
  @Nullable Parent afterClass() {
    return null;
  }

  @Nullable Parent beforeResource(String name) {
    return parent;
  }

  @Nullable Parent afterResource(String name) {
    return null;
  }

  final @Nullable URL resourceBefore(String name) {
    Parent asked = beforeResource(name);
    return asked == null ? null : asked.resource(name);
  }

  final @Nullable URL resourceAfter(String name) {
    Parent asked = afterResource(name);
    return asked == null ? null : asked.resource(name);
  }

  final Enumeration<URL> resourcesBefore(String name) throws IOException {
    Parent asked = beforeResource(name);
    return asked == null ? Collections.emptyEnumeration() : asked.resources(name);
  }

  final Enumeration<URL> resourcesAfter(String name) throws IOException {
    Parent asked = afterResource(name);
    return asked == null ? Collections.emptyEnumeration() : asked.resources(name);
  }
}
