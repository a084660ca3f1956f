/** The next release of the reverse plugin. */
@NullMarked
package reverse;

import org.jspecify.annotations.NullMarked;
