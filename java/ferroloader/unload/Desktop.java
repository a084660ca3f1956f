package ferroloader.unload;

import ferroloader.bridge.Internals;
import java.awt.EventQueue;
import java.beans.Introspector;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.imageio.spi.IIORegistry;
import javax.imageio.spi.ServiceRegistry;

/** The registries of {@code java.desktop}. */
final class Desktop {
  private static final String GET = "(Ljava/lang/Object;)Ljava/lang/Object;";
  private static final String MAP = "Ljava/util/Map;";

  private Desktop() {}

  static void sweepImageIo(Sweep sweep) {
    IIORegistry registry = IIORegistry.getDefaultInstance();
    List<Object> services = new ArrayList<>();
    registry
        .getCategories()
        .forEachRemaining(
            category ->
                registry.getServiceProviders(category, false).forEachRemaining(services::add));
    for (Object service : services) {
      if (sweep.owns(service)) {
        sweep.undo(
            "deregister the ImageIO service " + service.getClass().getName(),
            () -> registry.deregisterServiceProvider(service));
      }
    }
    if (Runtime.version().feature() < 24) {
      sweepRegistrants(sweep, registry);
    }
  }

  /** The registry notes whose code was running as each service came, even as the JDK's own did. */
  private static void sweepRegistrants(Sweep sweep, IIORegistry registry) {
    Object categories = Internals.require(ServiceRegistry.class, registry, "categoryMap", MAP);
    for (Object category : ((Map<?, ?>) categories).values()) {
      synchronized (category) {
        ((Map<?, ?>) Internals.require(category.getClass(), category, "accMap", MAP))
            .values()
            .removeIf(context -> hasOwnedCode(sweep, context));
      }
    }
  }

  private static boolean hasOwnedCode(Sweep sweep, Object context) {
    return Internals.get(
                context.getClass(), context, "context", "[Ljava/security/ProtectionDomain;")
            instanceof ProtectionDomain[] domains
        && Arrays.stream(domains).anyMatch(domain -> sweep.covers(domain.getClassLoader()));
  }

  /** AWT keeps the context loader of the first thread that uses it, ImageIO included. */
  static void sweepAppContexts(Sweep sweep) {
    Class<?> type = Internals.type("sun.awt.AppContext");
    Object contexts = Internals.invoke(type, null, "getAppContexts", "()Ljava/util/Set;");
    Object key = Internals.require(type, null, "EVENT_QUEUE_KEY", "Ljava/lang/Object;");
    for (Object context : (Set<?>) Objects.requireNonNull(contexts)) {
      resetLoader(sweep, type, context, "contextClassLoader");
      if (Internals.invoke(type, context, "get", GET, key) instanceof EventQueue queue) {
        resetLoader(sweep, EventQueue.class, queue, "classLoader");
      }
    }
  }

  private static void resetLoader(Sweep sweep, Class<?> type, Object holder, String field) {
    String descriptor = "Ljava/lang/ClassLoader;";
    if (sweep.covers((ClassLoader) Internals.get(type, holder, field, descriptor))) {
      sweep.undo(
          "reset the context loader of AWT's " + type.getSimpleName(),
          () -> Internals.set(type, holder, field, descriptor, ClassLoader.getSystemClassLoader()));
    }
  }

  /**
   * {@link Introspector#flushCaches} would drop the host's entries, and only one thread group's.
   */
  static void sweepBeanInfo(Sweep sweep) {
    Object contexts =
        Internals.require(
            Internals.type("java.beans.ThreadGroupContext"),
            null,
            "contexts",
            "Ljava/beans/WeakIdentityMap;");
    Set<ThreadGroup> groups = new LinkedHashSet<>();
    Threads.all().forEach(thread -> groups.add(thread.getThreadGroup()));
    groups.remove(null);
    for (ThreadGroup group : groups) {
      Object context =
          Objects.requireNonNull(
              Internals.invoke(contexts.getClass(), contexts, "get", GET, group));
      synchronized (context) {
        if (Internals.get(context.getClass(), context, "beanInfoCache", MAP)
            instanceof Map<?, ?> cache) {
          for (Object key : cache.keySet().toArray()) {
            if (key instanceof Class<?> bean && sweep.covers(bean.getClassLoader())) {
              cache.remove(bean);
              sweep.undo(
                  "flush the bean information of " + bean.getName(),
                  () -> Introspector.flushFromCaches(bean));
            }
          }
        }
      }
    }
    // The cache of methods has more classes than the cache of beans, and cannot be listed.
    List<?> defined =
        (List<?>)
            Internals.require(ClassLoader.class, sweep.loader, "classes", "Ljava/util/ArrayList;");
    synchronized (defined) {
      defined = List.copyOf(defined);
    }
    defined.forEach(type -> Introspector.flushFromCaches((Class<?>) type));
  }
}
