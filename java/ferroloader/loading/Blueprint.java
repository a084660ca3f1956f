package ferroloader.loading;

import ferroloader.source.Search;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * What a builder has prepared for one loader.
 *
 * @param search null where the JDK must do the work
 */
public record Blueprint(
    @Nullable String name,
    @Nullable ClassLoader parent,
    URL[] urls,
    @Nullable Search search,
    Delegation delegation,
    @Nullable Transformation transformation,
    @Nullable NativeLibraries libraries) {}
