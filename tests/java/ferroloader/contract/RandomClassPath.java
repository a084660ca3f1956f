package ferroloader.contract;

import ferroloader.support.Jar;
import ferroloader.support.RawEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.jar.JarFile;

/**
 * A class path drawn from a seed, and the questions to ask of it. It stays clear of the inputs in
 * {@link QuirkTest}, where the loaders differ on purpose.
 */
final class RandomClassPath {
  private static final List<String> FOLDERS =
      List.of("", "", "lib/", "a b/", "é+/", "50%/", "x/y/");
  private static final List<String> CLASSES = List.of("A", "p.A", "p.B", "p.q.A", "é.Ü", "s.A$1");
  private static final List<String> PARENTS = List.of("", "", "p/", "p/q/", "a b/", "META-INF/");
  private static final List<String> FILES =
      List.of("r.txt", "b c", "a+b", "100%", "%41", "a#b", "ü", "a;b=[c]", ".r", "..r", "a!");
  private static final List<String> INSERTIONS =
      List.of(
          "/", "//", "./", "../", "p/../", "gone/../", "/.", "/..", "%2f", "%2e", "?", "#", " ");
  private static final List<String> ATTRIBUTES =
      List.of("Implementation-Title", "implementation-version", "Specification-Vendor");

  private final Random random;
  private final List<String> places = new ArrayList<>();
  private final List<String> resources = new ArrayList<>();

  RandomClassPath(long seed) {
    // Random's first values are nearly equal for neighbouring seeds.
    random = new Random(new Random(seed).nextLong());
    for (int i = random.nextInt(2, 8); i > 0; i--) {
      places.add(pick(FOLDERS) + i + pick(List.of(".jar", ".jar", ".jar", "/")));
    }
    for (int i = 0; i < 6; i++) {
      resources.add(pick(PARENTS) + pick(FILES));
    }
  }

  /** Writes the class path, opens a loader on a part of it, and asks the questions. */
  void explore(Probe probe) throws Exception {
    for (String place : places) {
      switch (random.nextInt(12)) {
        case 0 -> probe.file(place + ".elsewhere", "");
        case 1 -> probe.file(place.endsWith("/") ? place + "junk" : place, "junk");
        default -> probe.write(place, content(place));
      }
    }
    Object[] listed = new Object[random.nextInt(2, 6)];
    Arrays.setAll(listed, i -> spelling(pick(places)));
    probe.open(listed);
    for (int i = 0; i < 24; i++) {
      switch (random.nextInt(4)) {
        case 0 -> probe.load(pick(CLASSES));
        case 1 -> probe.resource(pick(resources));
        case 2 -> probe.resource(mangle(pick(resources)));
        default -> probe.resource(mangle(pick(PARENTS)));
      }
    }
    probe.load(CLASSES.toArray(String[]::new)).packages().searchPath();
  }

  private Jar content(String place) {
    Jar jar = entries(place);
    boolean versioned = oneIn(3);
    if (!versioned && random.nextBoolean()) {
      jar.withDirectories();
    }
    for (int i = versioned ? 3 : 0; i > 0; i--) {
      int release = pick(List.of(8, 9, 11, 17, 18, 21, 25, 99));
      jar.addVersion(release, entries(place + " for " + release));
    }
    if (!oneIn(5)) {
      jar.add(JarFile.MANIFEST_NAME, manifest(place, versioned));
    }
    boolean zip64 = oneIn(4);
    byte[] prefix = !zip64 && oneIn(4) ? Fixtures.SCRIPT : new byte[0];
    int flags = pick(List.of(0, RawEntry.UTF8_FLAG, RawEntry.DESCRIPTOR_FLAG));
    jar.alterAll(entry -> entry.flags = flags).layout(zip -> zip.prefix = prefix);
    jar.layout(zip -> zip.zip64Fields = zip64).layout(zip -> zip.zip64End = zip64);
    return oneIn(3) ? jar.stored() : jar;
  }

  private Jar entries(String tag) {
    Jar jar = new Jar();
    CLASSES.stream().filter(name -> oneIn(3)).forEach(name -> jar.addClass(name, tag));
    resources.stream().filter(name -> oneIn(2)).forEach(name -> jar.add(name, tag + name));
    return jar;
  }

  private String manifest(String place, boolean versioned) {
    List<String> lines = new ArrayList<>(attributes(place));
    if (versioned) {
      lines.add("Multi-Release: " + pick(List.of("true", "true", "True", "false")));
    }
    StringBuilder classPath = new StringBuilder("Class-Path: ");
    String toRoot = "../".repeat(place.split("/").length - 1);
    for (int i = random.nextInt(4); i > 0; i--) {
      classPath.append(pick(List.of("", "", "./", "gone/../"))).append(toRoot);
      classPath.append(escape(pick(places))).append(pick(List.of(" ", "  ", "\t", "\n  ")));
    }
    lines.add(classPath.toString());
    Collections.shuffle(lines, random);
    for (int i = random.nextInt(3); i > 0; i--) {
      lines.add("\nName: " + pick(List.of("p/", "p/q/", "é/", "s", "p/A.class")));
      lines.addAll(attributes(place + " section " + i));
    }
    String text = String.join("\n", lines) + pick(List.of("\n", "\n\n", "\n\n", ""));
    return text.replace("\n", pick(List.of("\n", "\r\n", "\r")));
  }

  private List<String> attributes(String value) {
    List<String> lines = new ArrayList<>();
    ATTRIBUTES.stream().filter(name -> oneIn(2)).forEach(name -> lines.add(name + ": " + value));
    if (oneIn(4)) {
      lines.add("Sealed: " + pick(List.of("true", "TRUE", "false")));
    }
    return lines;
  }

  private String spelling(String place) {
    String url = pick(List.of("file:~/", "file:~/", "file://localhost~/")) + escape(place);
    return place.endsWith(".jar") && oneIn(6) ? "jar:" + url + "!/" : url;
  }

  private String escape(String path) {
    String accent = pick(List.of("é", "%C3%A9", "%c3%a9"));
    return path.replace("%", "%25").replace(" ", "%20").replace("é", accent);
  }

  private String mangle(String name) {
    StringBuilder mangled = new StringBuilder(name);
    for (int i = random.nextInt(3); i > 0; i--) {
      int afterASlash = mangled.indexOf("/", random.nextInt(mangled.length() + 1)) + 1;
      mangled.insert(oneIn(3) ? mangled.length() : afterASlash, pick(INSERTIONS));
    }
    return mangled.toString();
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
