package ferroloader.source;

import ferroloader.bridge.Hit;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Every copy of a resource. It searches only as far as it is asked to, so it sees later additions.
 */
final class ResourceEnumeration implements Enumeration<URL> {
  private final Search search;
  private final String name;
  private @Nullable Hit lastHit;
  private Enumeration<URL> inElement = Collections.emptyEnumeration();
  private @Nullable URL next;

  ResourceEnumeration(Search search, String name) {
    this.search = search;
    this.name = name;
  }

  @Override
  public boolean hasMoreElements() {
    try {
      while (next == null) {
        if (inElement.hasMoreElements()) {
          next = inElement.nextElement();
        } else if (!enterNextElement()) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      Search.failIfShortage(e);
      return false;
    }
  }

  private boolean enterNextElement() throws IOException {
    Hit hit = search.next(name, lastHit, null);
    if (hit == null) {
      return false;
    }
    lastHit = hit;
    Source source = search.source(hit);
    if (source instanceof ForeignSource foreign) {
      inElement = foreign.urls(name);
    } else {
      next = source.url(hit, name);
    }
    return true;
  }

  @Override
  public URL nextElement() {
    if (!hasMoreElements()) {
      throw new NoSuchElementException();
    }
    URL url = Objects.requireNonNull(next);
    next = null;
    return url;
  }
}
