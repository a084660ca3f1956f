package ferroloader.bridge;

/** What the index knows of one opened place on the class path. */
public final class Element {
  /** Its place in the search order. */
  public final int position;

  /** Which of the added URLs it is, or -1 if a manifest named it. */
  public final int given;

  public final boolean isDirectory;

  /** Whether it is a local jar or a folder in one. */
  public final boolean isJar;

  public final boolean isFolderInJar;
  public final boolean isNested;
  public final boolean isSigned;
  public final boolean isMultiRelease;

  /** Whether a manifest describes its packages. */
  public final boolean hasManifest;

  /** When the file on disk was last changed, as of its opening. */
  public final long lastModified;

  /** The URL of the directory, or of the jar without {@code jar:} and {@code !/}. */
  public final String url;

  /** The file on disk: for a nested jar, the outer one. */
  public final String path;

  /** How messages name it. */
  public final String label;

  Element(int position, Packet packet) {
    this.position = position;
    given = (int) packet.number();
    isDirectory = packet.flag();
    isJar = packet.flag();
    isFolderInJar = packet.flag();
    isNested = packet.flag();
    isSigned = packet.flag();
    isMultiRelease = packet.flag();
    hasManifest = packet.flag();
    lastModified = packet.number();
    url = packet.text();
    path = packet.text();
    label = packet.text();
  }
}
