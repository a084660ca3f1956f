package ferroloader.jar;

import ferroloader.bridge.EntryFacts;
import ferroloader.bridge.Internals;
import ferroloader.bridge.JarFacts;
import ferroloader.bridge.Native;
import ferroloader.bridge.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * One version of a jar, for all its users in the JVM. Each {@link #of}, {@link #open} and
 * successful {@link #retain} counts one user, who calls {@link #close} once. The last one lets go
 * of the file.
 */
public final class OpenJar implements Closeable, Runnable {
  /** The newest open version of each jar, by its label. Guarded by itself. */
  private static final Map<String, OpenJar> NEWEST = new HashMap<>();

  public final JarFacts facts;
  private final long handle;
  private final AtomicInteger users = new AtomicInteger(1);

  /** Whether a URL has been handed out, which the JDK may then be given as text. */
  private volatile boolean hasUrls;

  /** Guarded by this. */
  private @Nullable JarFile verifier;

  private OpenJar(long handle, JarFacts facts) {
    this.handle = handle;
    this.facts = facts;
  }

  /** The jar of an element of a search. */
  public static OpenJar of(long search, int element) throws IOException {
    return share(Native.holdJar(search, element));
  }

  /** The jar at a path, as it is now. */
  public static OpenJar open(String path) throws IOException {
    return share(Native.openJar(path, Settings.release()));
  }

  private static OpenJar share(long handle) throws IOException {
    JarFacts facts = (JarFacts) Native.describeJar(handle, JarFacts.class);
    OpenJar jar = new OpenJar(handle, facts);
    OpenJar earlier;
    synchronized (NEWEST) {
      earlier = NEWEST.get(facts.label());
      if (earlier != null && earlier.facts.id() == facts.id() && earlier.retain()) {
        Native.release(handle);
        return earlier;
      }
      NEWEST.put(facts.label(), jar);
    }
    if (earlier != null && earlier.hasUrls) {
      JdkJarCache.evict(facts.path(), false);
    }
    return jar;
  }

  /** Counts one more user, unless the last has gone. */
  public boolean retain() {
    int count;
    do {
      count = users.get();
    } while (count > 0 && !users.compareAndSet(count, count + 1));
    return count > 0;
  }

  public void noteUrl() {
    if (!hasUrls) {
      hasUrls = true;
    }
  }

  /** The record of the entry that is really called {@code name}, or -1. */
  public int find(String name) throws IOException {
    return Native.findEntry(handle, name);
  }

  public EntryFacts describe(int record) throws IOException {
    return (EntryFacts) Native.describeEntry(handle, record, EntryFacts.class);
  }

  /** A new one for each call. */
  public Manifest manifest() throws IOException {
    return JarFacts.manifest(handle);
  }

  /**
   * The content of an entry. If that is unreadable, reading fails: failing here would pass for its
   * absence.
   *
   * @param owner counts the bytes
   * @param endsWithOwner whether closing the owner closes the stream
   */
  public InputStream stream(int record, OpenFiles owner, boolean endsWithOwner) {
    try {
      boolean isSigned = facts.isSigned();
      byte[] bytes = isSigned ? null : Native.readIfSmall(handle, record);
      if (bytes != null) {
        return EntryStream.of(bytes, owner, endsWithOwner);
      }
      InputStream stream = isSigned ? new SignedStream(this, record) : unverified(record, owner);
      return endsWithOwner ? owner.track(stream) : stream;
    } catch (IOException e) {
      return EntryStream.failing(e, owner);
    }
  }

  /** With its checksum, but not its signatures. The stream keeps the file open by itself. */
  InputStream unverified(int record, OpenFiles owner) throws IOException {
    long size = describe(record).size();
    return EntryStream.ofLarge(Native.openStream(handle, record), size, owner);
  }

  /** A {@code JarFile} of this version, which is the caller's to close. */
  public JarFile newJarFile() throws IOException {
    return newJarFile(false);
  }

  private JarFile newJarFile(boolean staysOpen) throws IOException {
    String file = Native.jarFile(handle, Settings.temporaryFolder(), staysOpen);
    try {
      return new JarFile(file);
    } catch (IOException e) {
      throw new IOException(facts.label() + ": " + e.getMessage(), e);
    }
  }

  /**
   * The one {@code JarFile} that verifies signatures. It is never handed to anyone who closes it.
   */
  public synchronized JarFile verifier() throws IOException {
    if (users.get() == 0) {
      throw OpenFiles.closed();
    }
    if (verifier == null) {
      verifier = newJarFile(true);
      try {
        // As the JDK's loaders do. Any other way logs, which would start a logger in the middle of
        // loading it, or before the program has chosen one.
        Internals.invoke(JarFile.class, verifier, "ensureInitialization", "()V");
      } catch (NoSuchMethodError | RuntimeException ignored) {
        // Reading an entry does the same, and reports what is wrong.
      }
    }
    return verifier;
  }

  @Override
  public void close() {
    release(true);
  }

  /** For a {@code Cleaner}. */
  @Override
  public void run() {
    release(false);
  }

  /**
   * Counts one user less.
   *
   * @param isAsked false if the user was collected, at a moment that no program can know
   */
  public void release(boolean isAsked) {
    if (users.decrementAndGet() > 0) {
      return;
    }
    synchronized (NEWEST) {
      NEWEST.remove(facts.label(), this);
    }
    try {
      synchronized (this) {
        if (verifier != null) {
          verifier.close();
        }
      }
      if (hasUrls) {
        JdkJarCache.evict(facts.path(), isAsked);
      }
    } catch (IOException ignored) {
      // The jar was only read.
    } finally {
      Native.release(handle);
    }
  }
}
