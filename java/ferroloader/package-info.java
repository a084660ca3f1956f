/** A class loader whose bytes come from Rust. Start at {@link ferroloader.NativeClassLoader}. */
@NullMarked
package ferroloader;

import org.jspecify.annotations.NullMarked;
