package library;

/** A type whose implementations only a scanner finds. */
public interface Mark {}
