package ferroloader.unload;

import ferroloader.bridge.Internals;
import javax.management.InstanceNotFoundException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/** The MBeans of every server that the factory knows, the platform's included. */
final class ManagedBeans {
  private ManagedBeans() {}

  static void sweep(Sweep sweep) {
    for (MBeanServer server : MBeanServerFactory.findMBeanServer(null)) {
      for (ObjectName name : server.queryNames(null, null)) {
        if (isOwned(sweep, server, name)) {
          sweep.undo("unregister the MBean " + name, () -> server.unregisterMBean(name));
        }
      }
    }
  }

  private static boolean isOwned(Sweep sweep, MBeanServer server, ObjectName name) {
    try {
      return sweep.covers(server.getClassLoaderFor(name))
          || (registered(server, name) instanceof StandardMBean wrapper
              && sweep.covers(wrapper.getImplementationClass().getClassLoader()));
    } catch (InstanceNotFoundException goneSinceTheQuery) {
      return false;
    }
  }

  /** No public method looks inside a {@link StandardMBean}. Null on a server of another make. */
  private static @Nullable Object registered(MBeanServer server, ObjectName name)
      throws InstanceNotFoundException {
    if (server.getClass().getModule() != MBeanServer.class.getModule()) {
      return null;
    }
    Object inner =
        Internals.require(
            server.getClass(), server, "mbsInterceptor", "Ljavax/management/MBeanServer;");
    return Internals.invoke(
        inner.getClass(),
        inner,
        "getMBean",
        "(Ljavax/management/ObjectName;)Ljavax/management/DynamicMBean;",
        name);
  }
}
