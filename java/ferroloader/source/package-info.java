/** The search of a class path, and one small interface for every kind of element. */
@NullMarked
package ferroloader.source;

import org.jspecify.annotations.NullMarked;
