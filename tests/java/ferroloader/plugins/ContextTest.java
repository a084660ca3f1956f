package ferroloader.plugins;

import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.ContextAction;
import ferroloader.NativeClassLoader;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ContextTest {
  @AutoClose private final NativeClassLoader loader = new NativeClassLoader(new URL[0]);
  private final Thread thread = Thread.currentThread();
  private final ClassLoader original = thread.getContextClassLoader();

  @Test
  void actionRunsWithTheLoaderAsContext() {
    assertSame(loader, loader.callInContext(thread::getContextClassLoader));
    assertSame(original, thread.getContextClassLoader());
  }

  @Test
  void whateverIsThrownPassesThroughAndTheContextIsRestored() {
    for (Throwable failure : List.of(new IOException(), new IllegalStateException(), new Error())) {
      ContextAction<Void, Throwable> action =
          () -> {
            thread.setContextClassLoader(null);
            throw failure;
          };

      assertSame(failure, assertThrows(Throwable.class, () -> loader.callInContext(action)));
      assertSame(original, thread.getContextClassLoader());
    }
  }

  @Test
  void callsNest() throws IOException {
    try (NativeClassLoader inner = new NativeClassLoader(new URL[0])) {
      ContextAction<ClassLoader, RuntimeException> afterInnerCall =
          () -> {
            assertSame(inner, inner.callInContext(thread::getContextClassLoader));
            return thread.getContextClassLoader();
          };

      assertSame(loader, loader.callInContext(afterInnerCall));
    }
  }
}
