/** Undoes what the classes of a loader registered with the JDK. */
@NullMarked
package ferroloader.unload;

import org.jspecify.annotations.NullMarked;
