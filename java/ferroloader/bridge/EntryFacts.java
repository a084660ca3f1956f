package ferroloader.bridge;

/** What a jar's central directory says of one entry. */
public record EntryFacts(String name, long size, long crc) {}
