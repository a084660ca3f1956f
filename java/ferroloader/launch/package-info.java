/** The launcher, the agent, and the engine that serves the JDK's own loaders. */
@NullMarked
package ferroloader.launch;

import org.jspecify.annotations.NullMarked;
