/** A plugin on a newer Commons Lang. */
@NullMarked
package reverse;

import org.jspecify.annotations.NullMarked;
