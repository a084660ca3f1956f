package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.net.URL;
import java.util.Arrays;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApiTest extends Contract {
  @Test
  void loaderIsUnnamedAndParallelCapable() throws Exception {
    compare(
        p -> {
          p.open().see("name", p.loader()::getName).see("parent", p.loader()::getParent);
          p.see("parallel", p.loader()::isRegisteredAsParallelCapable);
        });
  }

  @Test
  void getUrlsReturnsACopy() throws Exception {
    compare(
        p -> {
          p.providers("one").open("one.jar", "missing.jar", "missing/");
          Arrays.fill(p.loader().getURLs(), null);
          p.searchPath();
        });
  }

  @Test
  void nullUrlsAreRefused() throws Exception {
    compare(
        p -> p.see("array", () -> p.construct(null)).see("element", () -> p.construct(new URL[1])));
  }

  @Test
  void forNameMakesArrayTypes() throws Exception {
    compare(
        p -> {
          p.providers("one").open("one.jar");
          p.see("array", () -> Class.forName("[[Lp.A;", false, p.loader()));
          p.see("absent", () -> Class.forName("[Lp.Gone;", false, p.loader()));
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.jar", "d/"})
  void classesOfOneElementShareAProtectionDomain(String place) throws Exception {
    compare(
        p -> {
          ClassLoader loader = p.write(place, library()).open(place).loader();
          var domain = loader.loadClass("Top").getProtectionDomain();
          assertSame(domain, loader.loadClass("p.A").getProtectionDomain());
          p.see("permissions", () -> Collections.list(domain.getPermissions().elements()));
          p.see("URL as given", () -> domain.getCodeSource().getLocation().equals(p.url(place)));
        });
  }
}
