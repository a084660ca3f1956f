/** Outlines of JDK classes, for the compiler alone: the engine gets the real ones. */
@NullMarked
package ferroloader.launch.jdk;

import org.jspecify.annotations.NullMarked;
