/** {@code java -jar ferroloader.jar}: runs a program on a loader from the builder. */
@NullMarked
package ferroloader.launcher;

import org.jspecify.annotations.NullMarked;
