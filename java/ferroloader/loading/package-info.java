/** What a loader needs beside bytes: delegation, locks, sealing and supertypes. */
@NullMarked
package ferroloader.loading;

import org.jspecify.annotations.NullMarked;
