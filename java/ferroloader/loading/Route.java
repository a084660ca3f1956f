package ferroloader.loading;

import org.jspecify.annotations.Nullable;

/** Who is asked for a name before a loader's own class path, and who after it. */
public record Route(@Nullable Parent before, @Nullable Parent after) {}
