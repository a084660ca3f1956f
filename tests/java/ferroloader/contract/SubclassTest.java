package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static ferroloader.support.Jar.marker;

import ferroloader.support.Jar;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubclassTest extends Contract {
  @Test
  void addedUrlIsSearchedLastAndAfterAMiss() throws Exception {
    compare(
        p -> {
          p.providers("one", "two").subclass("").open("one.jar").load("two.Only");
          p.add("two.jar").expect("two.Only", "two").readMarker("one").searchPath();
          p.usedNativePath().see("parallel", p.loader()::isRegisteredAsParallelCapable);
        });
  }

  @Test
  void addUrlDropsRepeatsAndNullAndFollowsClassPath() throws Exception {
    compare(
        p -> {
          p.providers("one", "two").write("a.jar", marker("a").manifest("Class-Path: two.jar"));
          p.subclass("").open("one.jar").add("one.jar").add(null).add("a.jar").add("two.jar");
          p.readMarker("one").searchPath();
        });
  }

  @Test
  void addUrlAfterCloseDoesNothing() throws Exception {
    compare(
        p -> {
          p.providers("one").subclass("").open().closeLoader().add("one.jar");
          p.readMarker().searchPath();
        });
  }

  @Test
  void runningEnumerationSeesALaterAddUrl() throws Exception {
    compare(
        p -> {
          p.providers("one", "two").subclass("").open("one.jar");
          Enumeration<URL> found = p.loader().getResources("r.txt");
          p.see("first", found::nextElement).add("two.jar").see("rest", () -> p.read(found));
        });
  }

  @Test
  void subclassCanPutItselfBeforeItsParent() throws Exception {
    String members =
        """
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
          Class<?> loaded = findLoadedClass(name);
          try { return loaded != null ? loaded : findClass(name); }
          catch (ClassNotFoundException e) { return super.loadClass(name, resolve); }
        }
        public URL getResource(String name) {
          URL own = findResource(name);
          return own != null ? own : super.getResource(name);
        }
        """;
    compare(
        p -> {
          p.providers("one", "two").under("two.jar").subclass(members).open("one.jar");
          p.readMarker("one").expect("two.Only", "two");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"findResource", "getResource"})
  void streamsGoThroughAnOverriddenLookup(String method) throws Exception {
    String member =
        "public URL %s(String name) { return super.%<s(name.replace(\"alias\", \"r.txt\")); }"
            .formatted(method);
    compare(p -> p.providers("one").subclass(member).open("one.jar").resource("alias", "r.txt"));
  }

  @Test
  void overriddenFindClassIsCalled() throws Exception {
    String member =
        """
        protected Class<?> findClass(String name) throws ClassNotFoundException {
          return name.equals("Alias") ? String.class : super.findClass(name);
        }
        """;
    compare(p -> p.providers("one").subclass(member).open("one.jar").load("Alias", "p.A", "Gone"));
  }

  @Test
  void overriddenDefinePackageGetsTheWholeManifest() throws Exception {
    String member =
        """
        protected Package definePackage(String name, java.util.jar.Manifest manifest, URL url) {
          String main = manifest.getMainAttributes().getValue("X-Custom");
          String section = manifest.getAttributes("other/").getValue("X-Custom");
          return definePackage(name, main, section, url.toString(), null, null, null, null);
        }
        """;
    Jar jar = marker("a").manifest("X-Custom: main", "", "Name: other/", "X-Custom: section");
    compare(
        p -> {
          p.write("a.jar", jar).write("d/", library()).subclass(member).open("a.jar", "d/");
          p.expect("p.A", "a").load("p.q.C");
        });
  }

  @Test
  void overriddenGetPermissionsIsAsked() throws Exception {
    String member =
        """
        protected java.security.PermissionCollection getPermissions(java.security.CodeSource from) {
          var permissions = new java.security.Permissions();
          permissions.add(new RuntimePermission(from.getLocation().toString()));
          return permissions;
        }
        """;
    compare(
        p -> {
          p.providers("one").subclass(member).open("one.jar");
          var permissions = p.loader().loadClass("p.A").getProtectionDomain().getPermissions();
          p.see("permissions", () -> Collections.list(permissions.elements()));
        });
  }

  @Test
  void overriddenGetUrlsDoesNotChangeTheSearch() throws Exception {
    String member = "public URL[] getURLs() { return new URL[0]; }";
    compare(p -> p.providers("one").subclass(member).open("one.jar").readMarker("one"));
  }
}
