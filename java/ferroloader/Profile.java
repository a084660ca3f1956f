package ferroloader;

import ferroloader.bridge.Log;
import ferroloader.bridge.NativeIndex;
import ferroloader.search.ClassFile;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A warm start: has the classes of earlier runs loaded ahead, records this run's, and saves them
 * when the loader is closed or collected or the JVM exits. It never refers to the loader strongly.
 */
final class Profile implements Runnable {
  private final ProfileFile file;
  private final NativeIndex index;

  // Guarded by this.
  private final List<String> recorded = new ArrayList<>();
  private @Nullable Thread exitHook;
  private boolean isClosed;

  private volatile boolean isStarted;
  private volatile boolean mayPreload = true;
  private volatile @Nullable Preloader preloader;

  Profile(File file, NativeIndex index) {
    this.file = new ProfileFile(file.getAbsoluteFile());
    this.index = index;
  }

  /** Only the first call counts. */
  void start(ClassLoader loader) {
    if (isStarted) {
      return;
    }
    synchronized (this) {
      if (isStarted) {
        return;
      }
      isStarted = true;
      Thread hook = new Thread(null, this, "ferroloader-profile", 0, false);
      hook.setContextClassLoader(null);
      try {
        Runtime.getRuntime().addShutdownHook(hook);
        exitHook = hook;
      } catch (IllegalStateException alreadyExiting) {
        return;
      }
      if (mayPreload) {
        Preloader started = new Preloader(loader, index, file);
        preloader = started;
        started.start();
      }
    }
  }

  /** Keeps the preloading thread from defining a supertype, say, that it may not load itself. */
  void checkMayDefine(String className, ClassFile found) throws IOException {
    Preloader running = preloader;
    if (running != null && running.isCurrentThread() && !running.mayDefine(className)) {
      found.close();
      throw new IOException("It is not to be loaded ahead");
    }
  }

  synchronized void record(String className) {
    if (!isClosed) {
      recorded.add(className);
    }
  }

  void stopPreloading() {
    mayPreload = false;
    Preloader running = preloader;
    if (running != null) {
      running.stop();
    }
  }

  /** As the exit hook, and as the loader's cleaning action. */
  @Override
  public void run() {
    close();
  }

  void close() {
    stopPreloading();
    IOException failure = null;
    // Saving under the lock makes the exit hook wait for a close() that is under way.
    synchronized (this) {
      if (isClosed) {
        return;
      }
      isClosed = true;
      try {
        save();
      } catch (IOException e) {
        failure = e;
      }
      recorded.clear();
      removeExitHook();
    }
    if (failure != null) {
      Log.warn("The profile was not saved: " + failure);
    }
  }

  private void save() throws IOException {
    // Read again, because another JVM may have added to it.
    Set<String> earlier = new LinkedHashSet<>(file.read());
    if (earlier.containsAll(recorded) && file.exists()) {
      return;
    }
    Set<String> names = new LinkedHashSet<>();
    for (String name : earlier) {
      if (index.find(name, true, NativeIndex.NONE) != NativeIndex.NONE) {
        names.add(name);
      }
    }
    names.addAll(recorded);
    file.write(names);
  }

  private void removeExitHook() {
    try {
      if (exitHook != null) {
        Runtime.getRuntime().removeShutdownHook(exitHook);
      }
    } catch (IllegalStateException alreadyExiting) {
      exitHook = null;
    }
  }
}
