/**
 * What runs in a timed JVM. It uses no lambdas, streams or enums, and reads its input without NIO:
 * the JDK classes behind those would be ready early for whichever side needs them.
 */
@NullMarked
package bench.probe;

import org.jspecify.annotations.NullMarked;
