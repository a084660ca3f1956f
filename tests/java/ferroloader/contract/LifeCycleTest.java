package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static ferroloader.support.Jar.marker;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.support.Jar;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifeCycleTest extends Contract {
  @ParameterizedTest
  @ValueSource(strings = {"a.jar", "d/"})
  void closedLoaderKeepsOnlyWhatItHasLoaded(String place) throws Exception {
    compare(
        p -> {
          p.write(place, library()).open(place).load("p.A").closeLoader();
          p.readMarker("library").load("p.B").searchPath().closeLoader();
        });
  }

  @Test
  void loaderClosedBeforeItsFirstUseFindsNothing() throws Exception {
    compare(p -> p.providers("one").open("one.jar").closeLoader().readMarker());
  }

  @Test
  void parentStillAnswersAfterClose() throws Exception {
    compare(
        p -> p.providers("one", "two").under("two.jar").open("one.jar").closeLoader().readMarker());
  }

  @ParameterizedTest
  @ValueSource(strings = {"deflated.jar", "stored.jar", "d/"})
  void closeEndsOpenStreams(String place) throws Exception {
    Jar content = place.startsWith("stored") ? library().stored() : library();
    compare(
        p -> {
          InputStream in =
              p.write(place, content).open(place).loader().getResourceAsStream("big.bin");
          p.see("before", in::read).closeLoader();
          assertThrows(IOException.class, in::readAllBytes);
          in.close();
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.jar", "d/"})
  void urlOutlivesItsLoader(String place) throws Exception {
    compare(
        p -> {
          URL url = p.write(place, marker("kept")).open(place).loader().getResource("r.txt");
          p.closeLoader().see("content", () -> p.read(url));
        });
  }

  @Test
  void closeEndsAnEnumeration() throws Exception {
    compare(
        p -> {
          p.providers("one", "two").open("one.jar", "two.jar");
          Enumeration<URL> found = p.loader().getResources("r.txt");
          p.see("first", found::nextElement).closeLoader().see("rest", () -> p.read(found));
          p.see("past the end", found::nextElement);
        });
  }

  @Test
  void newLoaderReadsAJarThatWasReplacedAfterClose() throws Exception {
    compare(
        p -> {
          p.write("a.jar", marker("old")).open("a.jar").readMarker("old").closeLoader();
          p.write("a.jar", marker("new")).open("a.jar").readMarker("new");
        });
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the JDK locks its open jars")
  void classesStillLoadFromAnOpenJarThatIsReplacedOrDeleted() throws Exception {
    compare(
        p -> {
          p.write("a.jar", library()).open("a.jar").load("Top");
          p.write("a.jar", Fixtures.provider("two")).expect("p.A", "library").load("two.Only");
          p.delete("a.jar").expect("p.B", "library");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.jar", "d/"})
  void interruptedThreadLoadsAndStaysInterrupted(String place) throws Exception {
    compare(
        p -> {
          p.write(place, library()).open(place);
          Thread.currentThread().interrupt();
          try {
            p.readLibrary();
          } finally {
            p.see("interrupted", Thread::interrupted);
          }
          p.resource("big.bin");
        });
  }
}
