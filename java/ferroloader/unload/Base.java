package ferroloader.unload;

import ferroloader.bridge.Internals;
import java.security.Provider;
import java.security.Security;
import java.util.Map;
import java.util.ResourceBundle;

/** The registries of {@code java.base}, apart from its threads. */
final class Base {
  private Base() {}

  static void sweepProviders(Sweep sweep) {
    for (Provider provider : Security.getProviders()) {
      if (sweep.owns(provider)) {
        String name = provider.getName();
        sweep.undo("remove the security provider " + name, () -> Security.removeProvider(name));
      }
    }
  }

  /**
   * {@link ResourceBundle#clearCache} misses children's bundles, and those that the host loaded.
   */
  static void sweepBundles(Sweep sweep) {
    Map<?, ?> cache =
        (Map<?, ?>)
            Internals.require(
                ResourceBundle.class, null, "cacheList", "Ljava/util/concurrent/ConcurrentMap;");
    for (Object key : cache.keySet()) {
      if (Internals.invoke(key.getClass(), key, "getModule", "()Ljava/lang/Module;")
              instanceof Module module
          && sweep.covers(module.getClassLoader())) {
        Object name = Internals.get(key.getClass(), key, "name", "Ljava/lang/String;");
        sweep.undo("forget the resource bundle " + name, () -> cache.remove(key));
      }
    }
  }
}
