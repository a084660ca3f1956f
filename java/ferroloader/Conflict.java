package ferroloader;

import java.util.List;

/**
 * A class that a class path has more than once, with differing bytes.
 *
 * @param className the binary name
 * @param winner the copy that is loaded
 * @param hidden the copies whose bytes differ from the winner's, in search order
 */
public record Conflict(String className, Location winner, List<Location> hidden) {}
