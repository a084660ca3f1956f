package drivers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.mockStatic;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.Mock;
import org.mockito.MockedStatic;
import org.mockito.junit.jupiter.MockitoExtension;

/** Each test makes Mockito's agent rewrite a class that is loaded already. */
@ExtendWith(MockitoExtension.class)
class Mocking {
  record Price(int cents) {}

  @Test
  void finalClass(@Mock Price price) {
    when(price.cents()).thenReturn(42);

    assertEquals(42, price.cents());
  }

  @Test
  void staticMethodOfTheJdk() {
    UUID fixed = new UUID(1, 2);
    try (MockedStatic<UUID> uuids = mockStatic(UUID.class)) {
      uuids.when(UUID::randomUUID).thenReturn(fixed);

      assertEquals(fixed, UUID.randomUUID());
    }
  }

  @Test
  void urlClassLoaderItself(@Mock URLClassLoader mocked) throws Exception {
    mocked.close();
    verify(mocked).close();

    URL[] urls = {Price.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader real = new URLClassLoader(urls, null)) {
      assertEquals(real, real.loadClass(Price.class.getName()).getClassLoader());
    }
  }
}
