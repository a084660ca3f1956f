package ferroloader.contract;

import static ferroloader.support.ClassFiles.noise;
import static ferroloader.support.Jar.marker;
import static java.nio.charset.StandardCharsets.UTF_8;

import ferroloader.support.Jar;

/** The content that most scenarios start from. */
final class Fixtures {
  static final String SERVICES = "META-INF/services/java.lang.Runnable";
  static final byte[] SCRIPT = "#!/bin/sh\nexec java -jar \"$0\" \"$@\"\n".getBytes(UTF_8);

  private Fixtures() {}

  /** What {@link Probe#readLibrary} looks for. */
  static Jar library() {
    return marker("library")
        .addClass("Top", "library")
        .addClass("p.B", "library", "p.A")
        .addClass("p.q.C", "library")
        .add("p/r.txt", "in p")
        .add("empty.txt", "")
        .add("big.bin", noise(150_000));
  }

  /** A marker with the class {@code TAG.Only}, a title, and a service file that names both. */
  static Jar provider(String tag) {
    return marker(tag)
        .manifest("Implementation-Title: " + tag)
        .addClass(tag + ".Only", tag)
        .add(SERVICES, "# " + tag + "\n" + tag + ".Only # trailing\r\n\np.A");
  }

  /** A multi-release marker with a class {@code p.SinceN} for each of several releases. */
  static Jar versioned(String... manifest) {
    Jar jar = marker("base").manifest(manifest).addClass("p.Base", "base");
    for (int release : new int[] {9, 11, 17, 18, 21, 25, 26, 99}) {
      jar.addVersion(release, marker("v" + release).addClass("p.Since" + release, "v" + release));
    }
    return jar;
  }
}
