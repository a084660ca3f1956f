package ferroloader;

import ferroloader.bridge.NativeIndex;
import ferroloader.bridge.PreloadSurvey;
import ferroloader.bridge.PreloadSurvey.Timing;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A daemon thread that loads and links a profile's classes ahead of the program, and initialises
 * none.
 *
 * <p>The JVM remembers no failure to load or link, so whatever goes wrong here, the program meets
 * the same class later as if nothing had been tried.
 */
final class Preloader implements Runnable {
  /** How many classes are loaded between looks at those that wait for a package. */
  private static final int CLASSES_BETWEEN_LOOKS = 32;

  private static final long PAUSE_NANOS = 5_000_000;

  /** At the end of the list, how often in a row the thread pauses for the program to catch up. */
  private static final int MOST_PAUSES = 200;

  private final WeakReference<ClassLoader> loader;
  private final NativeIndex index;
  private final ProfileFile file;
  private final Thread thread = new Thread(null, this, "ferroloader-preload", 0, false);
  private volatile boolean isStopped;

  // For the thread alone.
  /** By the split package that the program must define first. */
  private final Map<String, List<String>> waiting = new LinkedHashMap<>();

  private final Set<String> listed = new HashSet<>();
  private @Nullable PreloadSurvey survey;
  private @Nullable String awaitedPackage;

  Preloader(ClassLoader loader, NativeIndex index, ProfileFile file) {
    this.loader = new WeakReference<>(loader);
    this.index = index;
    this.file = file;
  }

  void start() {
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.start();
  }

  void stop() {
    isStopped = true;
    LockSupport.unpark(thread);
  }

  boolean isCurrentThread() {
    return Thread.currentThread() == thread;
  }

  @Override
  public void run() {
    try {
      List<String> names = file.read();
      if (!names.isEmpty()) {
        try (PreloadSurvey opened = new PreloadSurvey(index)) {
          survey = opened;
          listed.addAll(names);
          preloadAll(names);
        }
      }
    } catch (IOException unusable) {
      // The program runs as it would without a profile, and saving one reports the cause.
    } finally {
      survey = null;
      waiting.clear();
      listed.clear();
    }
  }

  private void preloadAll(List<String> names) {
    for (int i = 0; i < names.size() && !isStopped; i++) {
      preload(names.get(i));
      if (i % CLASSES_BETWEEN_LOOKS == 0) {
        preloadWaiting();
      }
    }
    for (int pauses = 0; pauses < MOST_PAUSES && !waiting.isEmpty() && !isStopped; ) {
      LockSupport.parkNanos(PAUSE_NANOS);
      pauses = preloadWaiting() ? 0 : pauses + 1;
    }
  }

  /** Returns whether a package that classes waited for has been defined. */
  private boolean preloadWaiting() {
    boolean hasMoved = false;
    for (String name : new ArrayList<>(waiting.keySet())) {
      List<String> classes = isDefined(name) ? waiting.remove(name) : null;
      for (int i = 0; classes != null && i < classes.size() && !isStopped; i++) {
        preload(classes.get(i));
        hasMoved = true;
      }
    }
    return hasMoved;
  }

  private void preload(String name) {
    ClassLoader target = loader.get();
    if (target == null) {
      isStopped = true;
      return;
    }
    awaitedPackage = null;
    try {
      if (mayDefine(name)) {
        // Asking for fields makes the JVM link the class; it is the cheapest public way.
        Field[] unused = Class.forName(name, false, target).getFields();
      }
    } catch (IOException | ClassNotFoundException | LinkageError | RuntimeException e) {
      // Left to the program.
    }
    if (awaitedPackage != null) {
      waiting.putIfAbsent(awaitedPackage, new ArrayList<>());
      waiting.get(awaitedPackage).add(name);
    }
  }

  /** Whether this thread may define a class now. */
  boolean mayDefine(String className) throws IOException {
    // A class that needs an unlisted one for its linking was not linked in the recorded run either.
    if (survey == null || isStopped || !listed.contains(className)) {
      return false;
    }
    Timing timing = survey.timing(className);
    if (timing != Timing.ONCE_ITS_PACKAGE_IS_DEFINED) {
      return timing == Timing.ANY_TIME;
    }
    String name = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    if (isDefined(name)) {
      return true;
    }
    awaitedPackage = name;
    return false;
  }

  private boolean isDefined(String packageName) {
    ClassLoader target = loader.get();
    return target != null && target.getDefinedPackage(packageName) != null;
  }
}
