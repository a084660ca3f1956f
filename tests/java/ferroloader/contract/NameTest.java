package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static ferroloader.support.Jar.marker;

import ferroloader.support.Jar;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NameTest extends Contract {
  private static final String[] DOTS_AND_SLASHES =
      ("|/|.|..|./|../|p|p/|p/.|p/..|p//|/r.txt|./r.txt|p/../r.txt|p/./r.txt|p//r.txt"
              + "|gone/../r.txt|r.txt/|R.TXT|p\\r.txt|r.txt |r.txt\0|\ud800")
          .split("\\|");
  private static final String[] PUNCTUATION =
      ("a b.txt|a+b.txt|100%.txt|a%20b.txt|a#b.txt|a?b.txt|a;b=c.txt|[a].txt|a\\b.txt|a!/b.txt|p/a:b.txt|a..b.txt|"
           + " lead.txt|café.txt|日本.txt|{a}^`\"<>.txt|$&'(*),@~.txt|a\tb.txt")
          .split("\\|");
  private static final String[] UNICODE_CLASSES = {"p.Café", "日本.語", "p.\ud801\udc00x", "p.A$1"};

  @ParameterizedTest
  @ValueSource(strings = {"d/", "a.jar"})
  void dotsAndSlashesInResourceNames(String place) throws Exception {
    compare(
        p -> {
          p.write(place, library().withDirectories()).open(place).resource(DOTS_AND_SLASHES);
          p.resource("x".repeat(70_000));
        });
  }

  @Test
  void jarWithoutDirectoryEntriesHasNoDirectories() throws Exception {
    compare(p -> p.write("a.jar", library()).open("a.jar").resource(DOTS_AND_SLASHES));
  }

  @ParameterizedTest
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "forbids some of these file names")
  @ValueSource(strings = {"d/", "a.jar", "unflagged.jar"})
  void punctuationAndUnicode(String place) throws Exception {
    Jar content = new Jar();
    Stream.of(PUNCTUATION).forEach(name -> content.add(name, name));
    Stream.of(UNICODE_CLASSES).forEach(name -> content.addClass(name, name));
    if (place.startsWith("unflagged")) {
      content.alterAll(entry -> entry.flags = 0);
    }
    compare(
        p -> {
          p.write(place, content).open(place).resource(PUNCTUATION).load("p.Cafe\u0301");
          for (String name : UNICODE_CLASSES) {
            p.expect(name, name);
          }
        });
  }

  @Test
  void loneSurrogateDoesNotMatchTheReplacementCharacter() throws Exception {
    Jar jar = new Jar().add("\ufffd.txt", "replacement").addClass("p.\ufffd", "replacement");
    compare(p -> p.write("a.jar", jar).open("a.jar").resource("\ud800.txt").load("p.\ud800"));
  }

  @Test
  void namesReachNoFurtherOutOfADirectoryThanInTheJdk() throws Exception {
    compare(
        p -> {
          p.write("d/", marker("d")).file("outside.txt", "outside").file("d-next/r.txt", "next");
          p.open("d/").resource("../outside.txt", "../d-next/r.txt", "../d/r.txt");
          p.resource("p/../../outside.txt", "%2e%2e/outside.txt", "..\\outside.txt");
          p.file("d/..r/x", "").resource("..r/..", "..r..//..", "..r/../outside.txt", "//", "///");
          p.see("absolute", () -> p.loader().getResource(p.path("outside.txt").toString()));
          p.see("URL", () -> p.loader().getResource(p.url("outside.txt").toString()));
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"d/", "a.jar"})
  void malformedClassNames(String place) throws Exception {
    compare(
        p -> {
          p.write(place, library()).open(place);
          p.load("", ".", "p", "p.", "p/A", ".p.A", "p..A", "p.a", "p.A.class", "[Lp.A;", "int");
          p.load("p.A\0", "p." + "x".repeat(70_000));
        });
  }

  @Test
  void nullNames() throws Exception {
    compare(p -> p.providers("one").open("one.jar").load((String) null).resource((String) null));
  }
}
