/** The native library, and the calls into it. */
@NullMarked
package ferroloader.internal;

import org.jspecify.annotations.NullMarked;
