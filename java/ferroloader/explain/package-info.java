/** Answers about a whole class path, as public values. */
@NullMarked
package ferroloader.explain;

import org.jspecify.annotations.NullMarked;
