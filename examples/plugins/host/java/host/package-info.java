/** A program that runs plugins. */
@NullMarked
package host;

import org.jspecify.annotations.NullMarked;
