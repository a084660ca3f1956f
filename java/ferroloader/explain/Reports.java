package ferroloader.explain;

import ferroloader.Conflict;
import ferroloader.Location;
import ferroloader.bridge.Log;
import ferroloader.bridge.Native;
import ferroloader.source.Search;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Rust's reports on a whole class path. */
public final class Reports {
  /** The copies of a class, and why there is none or it would not load. */
  record Findings(Object[] copies, String[] notes) {}

  private Reports() {}

  public static List<Location> resources(Search search, String prefix) throws IOException {
    Object[] files = Native.list(search.handle, Objects.requireNonNull(prefix), Location.class);
    return List.of((Location[]) finished(search, files));
  }

  public static List<Conflict> conflicts(Search search) throws IOException {
    List<Conflict> conflicts = new ArrayList<>();
    for (Object conflict : finished(search, Native.conflicts(search.handle, Location.class))) {
      List<Location> copies = List.of((Location[]) conflict);
      String file = copies.get(0).name();
      String className = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
      conflicts.add(new Conflict(className, copies.get(0), copies.subList(1, copies.size())));
    }
    return List.copyOf(conflicts);
  }

  static Findings findings(Search search, String className) throws IOException {
    Object findings = Native.explain(search.handle, className, Location.class, Findings.class);
    return (Findings) finished(search, findings);
  }

  private static <T> T finished(Search search, T report) {
    Reference.reachabilityFence(search);
    Log.passOn();
    return report;
  }
}
