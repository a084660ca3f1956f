package ferroloader.contract;

import static ferroloader.support.Jar.marker;

import ferroloader.support.ClassFiles;
import ferroloader.support.Jar;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Class files that are found, and that the JVM then refuses. */
class DefinitionTest extends Contract {
  @Test
  void classUnderTheWrongName() throws Exception {
    Jar jar = marker("good").add("p/Wrong.class", ClassFiles.of("p.Right", "wrong"));
    compare(p -> p.write("a.jar", jar).open("a.jar").load("p.Wrong", "p.Right", "p.Wrong", "p.A"));
  }

  @Test
  void malformedClassStillDefinesItsPackage() throws Exception {
    byte[] future = ClassFiles.of("p.Future", "future");
    future[7] = (byte) 200;
    Jar jar =
        new Jar()
            .add("p/Junk.class", "not a class")
            .add("q/Empty.class", "")
            .add("p/Future.class", future);
    compare(
        p -> p.write("a.jar", jar).open("a.jar").load("p.Junk", "q.Empty", "p.Future").packages());
  }

  @Test
  void missingOrCircularSuperclass() throws Exception {
    Jar jar = new Jar().addClass("p.Orphan", "", "p.Gone").addClass("p.Loop", "", "p.Loop");
    compare(p -> p.write("a.jar", jar).open("a.jar").load("p.Orphan", "p.Loop"));
  }

  @Test
  void javaPackagesAreProhibited() throws Exception {
    String[] names = {"java.lang.X", "java.lang.String", "java.mine.X", "javax.mine.X", "sun.X"};
    Jar jar = new Jar();
    Stream.of(names).forEach(name -> jar.addClass(name, "impostor"));
    compare(p -> p.write("a.jar", jar).open("a.jar").load(names));
  }
}
