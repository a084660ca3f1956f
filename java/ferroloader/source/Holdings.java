package ferroloader.source;

import ferroloader.bridge.Log;
import ferroloader.bridge.Native;
import ferroloader.jar.OpenFiles;
import ferroloader.jar.OpenJar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a search must let go of, when it is closed or else when it is collected. */
final class Holdings implements Runnable {
  private final long search;

  // Guarded by this.
  private final List<OpenJar> jars = new ArrayList<>();
  private boolean isReleased;

  Holdings(long search) {
    this.search = search;
  }

  /** The jar of an element, which stays open from now on. */
  OpenJar jarOf(int element) throws IOException {
    OpenJar jar = OpenJar.of(search, element);
    synchronized (this) {
      if (!isReleased) {
        jars.add(jar);
        return jar;
      }
    }
    jar.close();
    throw OpenFiles.closed();
  }

  @Override
  public void run() {
    release(false);
  }

  void release(boolean isAsked) {
    synchronized (this) {
      if (isReleased) {
        return;
      }
      isReleased = true;
    }
    for (OpenJar jar : jars) {
      jar.release(isAsked);
    }
    // Last, since Windows removes no private folder while a file in it is open.
    Native.closeSearch(search);
    Native.release(search);
    Log.passOn();
  }
}
