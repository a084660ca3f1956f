package ferroloader;

import ferroloader.bridge.Packet;
import ferroloader.search.SearchPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The index's reports on a whole class path, as public values. */
final class Reports {
  private Reports() {}

  static List<Location> resources(SearchPath search, String prefix) throws IOException {
    return locations(search.index().list(prefix));
  }

  static List<Conflict> conflicts(SearchPath search) throws IOException {
    Packet packet = search.index().conflicts();
    List<Conflict> conflicts = new ArrayList<>();
    for (long left = packet.number(); left > 0; left--) {
      conflicts.add(new Conflict(packet.text(), location(packet), locations(packet)));
    }
    return Collections.unmodifiableList(conflicts);
  }

  static List<Location> locations(Packet packet) {
    List<Location> locations = new ArrayList<>();
    for (long left = packet.number(); left > 0; left--) {
      locations.add(location(packet));
    }
    return Collections.unmodifiableList(locations);
  }

  private static Location location(Packet packet) {
    return new Location(packet.text(), packet.text(), packet.text());
  }
}
