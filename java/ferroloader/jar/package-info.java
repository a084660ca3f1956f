/** A counted handle on one open jar, and the streams of its entries. */
@NullMarked
package ferroloader.jar;

import org.jspecify.annotations.NullMarked;
