package ferroloader.bridge;

/** What a jar's central directory says of one entry. */
public final class EntryFacts {
  public final String name;
  public final boolean isStored;
  public final long size;
  public final long compressedSize;
  public final long crc;

  EntryFacts(Packet packet) {
    name = packet.text();
    isStored = packet.flag();
    size = packet.number();
    compressedSize = packet.number();
    crc = packet.number();
  }
}
