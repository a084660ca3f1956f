/** Turns what the native index finds into the JVM's objects: class files, URLs and streams. */
@NullMarked
package ferroloader.search;

import org.jspecify.annotations.NullMarked;
