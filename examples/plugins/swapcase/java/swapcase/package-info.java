/** A plugin on an old Commons Lang. */
@NullMarked
package swapcase;

import org.jspecify.annotations.NullMarked;
