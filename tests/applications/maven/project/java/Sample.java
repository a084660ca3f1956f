/** Something for Maven to compile. */
record Sample(String name) {}
