/** The harness: {@link bench.Rows} says what to compare, a runner times it, a report shows it. */
@NullMarked
package bench;

import org.jspecify.annotations.NullMarked;
