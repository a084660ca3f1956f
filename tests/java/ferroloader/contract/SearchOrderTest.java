package ferroloader.contract;

import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertNull;

import ferroloader.support.Jar;
import org.junit.jupiter.api.Test;

class SearchOrderTest extends Contract {
  @Test
  void firstElementWinsWhateverItsKind() throws Exception {
    compare(
        p -> {
          p.providers("one", "two").write("d/", marker("directory"));
          p.open("two.jar", "d/", "one.jar").readMarker("two").expect("one.Only", "one");
          p.open("d/", "one.jar").resource("gone.txt").readMarker("directory");
        });
  }

  @Test
  void sameUrlIsSearchedOnceAndAnotherSpellingAgain() throws Exception {
    compare(
        p -> {
          p.providers("one", "two");
          p.open("one.jar", "two.jar", "one.jar", "file:~/%6fne.jar", "jar:file:~/two.jar!/");
          p.readMarker("one").searchPath();
        });
  }

  @Test
  void superclassMayBeInALaterJar() throws Exception {
    Jar child = new Jar().addClass("c.Child", "child", "two.Only");
    compare(
        p -> {
          p.providers("one", "two").write("child.jar", child);
          p.open("child.jar", "one.jar", "two.jar").expect("c.Child", "child");
        });
  }

  @Test
  void parentComesFirstExceptInTheFindMethods() throws Exception {
    compare(
        p -> {
          p.providers("one", "two").under("two.jar").open("one.jar").readMarker("two");
          p.expect("one.Only", "one");
          p.see("findResource", () -> p.loader().findResource("r.txt"));
          p.see("findResources", () -> p.read(p.loader().findResources("r.txt")));
        });
  }

  @Test
  void nullParentSeesOnlyTheBootstrapLoader() throws Exception {
    compare(
        p -> {
          p.providers("one").underBootstrap().open("one.jar").readMarker("one");
          p.load("java.sql.Date", "java.util.Date");
          p.resource("java/lang/Object.class", "java/sql/Date.class");
        });
  }

  @Test
  void platformParentSuppliesItsModulesAndThoseOfTheApplicationLoader() throws Exception {
    compare(
        p -> {
          p.open().load("java.sql.Date", "com.sun.source.tree.Tree", "java.sql.Gone");
          p.load(Test.class.getName()).resource("java/sql/Date.class", "module-info.class");
        });
  }

  @Test
  void emptyClassPathFindsNothing() throws Exception {
    compare(p -> p.open().readMarker().searchPath());
  }

  @Test
  void jarIsNotOpenedBeforeASearchReachesIt() throws Exception {
    compare(
        p -> {
          p.providers("one").open("one.jar", "missing.jar").expect("one.Only", "one");
          p.write("missing.jar", Fixtures.provider("late")).expect("late.Only", "late");
        });
  }

  @Test
  void jarReplacedBeforeASearchReachesItIsReadAsItIsThen() throws Exception {
    compare(
        p -> {
          p.providers("one", "two", "three", "four");
          p.open("one.jar", "two.jar", "three.jar", "four.jar").expect("two.Only", "two");
          p.write("four.jar", Fixtures.provider("late")).delete("three.jar");
          p.expect("late.Only", "late").load("three.Only", "four.Only");
        });
  }

  @Test
  void jarAddedAfterAMissStaysMissed() throws Exception {
    compare(
        p -> {
          p.open("missing.jar").load("p.A").write("missing.jar", marker("late")).readMarker();
          assertNull(p.loader().getResource("r.txt"));
        });
  }

  @Test
  void serviceLoaderReadsEveryServiceFileInOrder() throws Exception {
    compare(
        p -> {
          p.providers("one", "two").write("d/", Fixtures.provider("directory"));
          p.open("two.jar", "d/", "one.jar").services();
          p.write("bad.jar", new Jar().add(Fixtures.SERVICES, "no.Such\n"));
          p.open("one.jar", "bad.jar").services();
        });
  }
}
