package ferroloader;

import org.jspecify.annotations.Nullable;

/**
 * Code for {@link NativeClassLoader#callInContext}.
 *
 * @param <T> its result
 * @param <X> what it throws
 */
@FunctionalInterface
@SuppressWarnings("exports") // Users need not have the nullness annotations.
public interface ContextAction<T extends @Nullable Object, X extends Throwable> {
  /**
   * Runs the code.
   *
   * @return its result
   * @throws X if it fails
   */
  T call() throws X;
}
