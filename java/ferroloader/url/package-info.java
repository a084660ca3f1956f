/** The URLs of resources in jars, and their connections. */
@NullMarked
package ferroloader.url;

import org.jspecify.annotations.NullMarked;
