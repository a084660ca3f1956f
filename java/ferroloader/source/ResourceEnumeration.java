package ferroloader.source;

import ferroloader.bridge.Hit;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Every copy of a resource. It searches only as far as it is asked to, so it sees later additions.
 */
final class ResourceEnumeration implements Enumeration<URL> {
  private final Search search;
  private final String name;
  private @Nullable Hit lastHit;
  private Enumeration<URL> inElement = Collections.emptyEnumeration();

  ResourceEnumeration(Search search, String name) {
    this.search = search;
    this.name = name;
  }

  @Override
  public boolean hasMoreElements() {
    try {
      while (!inElement.hasMoreElements()) {
        Hit hit = search.next(name, lastHit, false);
        if (hit == null) {
          return false;
        }
        lastHit = hit;
        inElement = search.source(hit).urls(hit, name);
      }
      return true;
    } catch (IOException e) {
      Search.failIfShortage(e);
      return false;
    }
  }

  @Override
  public URL nextElement() {
    if (!hasMoreElements()) {
      throw new NoSuchElementException();
    }
    return inElement.nextElement();
  }
}
