package ferroloader.bridge;

/**
 * One opened place on a class path.
 *
 * @param given which of the added URLs it is, or -1 if a manifest named it
 * @param url that of the directory, or of the jar on disk
 * @param isDirectory whether it is a local directory
 * @param isJar whether it is a local jar, or a folder or a jar in one
 * @param isFolderInJar whether it is such a folder
 * @param isBoots whether Spring Boot opens its URL
 * @param hasManifest whether a manifest describes its packages
 */
public record Element(
    int given,
    String url,
    boolean isDirectory,
    boolean isJar,
    boolean isFolderInJar,
    boolean isBoots,
    boolean hasManifest) {}
