/** The native library, and the calls into it. */
@NullMarked
package ferroloader.bridge;

import org.jspecify.annotations.NullMarked;
