package library;

/** Nothing refers to this class. */
public class InLibrary implements Mark {}
