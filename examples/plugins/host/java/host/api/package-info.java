/** All that the host and its plugins have in common. */
@NullMarked
package host.api;

import org.jspecify.annotations.NullMarked;
