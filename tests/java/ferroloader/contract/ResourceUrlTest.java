package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static ferroloader.support.ClassFiles.noise;
import static ferroloader.support.Jar.marker;
import static ferroloader.support.Resources.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import ferroloader.support.Jar;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What callers do with a resource's URL and stream. */
class ResourceUrlTest extends Contract {
  private static final Jar CONTENT =
      library().manifest("Implementation-Title: t").add("page.html", "<html>").withDirectories();

  @Test
  void connectionIntoAJarIsAJarUrlConnection() throws Exception {
    compare(
        p -> {
          p.write("a.jar", CONTENT).fixTimes().open("a.jar");
          p.connection("r.txt", "p/A.class", "page.html", "big.bin", "p", "p/");
          p.connection(JarFile.MANIFEST_NAME);
        });
  }

  @Test
  void connectionIntoADirectoryHasTheFilesHeaders() throws Exception {
    compare(p -> p.write("d/", CONTENT).fixTimes().open("d/").connection("r.txt", "p/A.class"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.jar", "d/"})
  @SuppressWarnings("deprecation") // Libraries resolve relative names with this constructor.
  void relativeUrlsResolveAndOpen(String place) throws Exception {
    compare(
        p -> {
          URL base = p.write(place, CONTENT).open(place).loader().getResource("p/r.txt");
          for (String name : List.of("A.class", "../r.txt", "./q/../r.txt", "gone", "#ref", "")) {
            p.see("URL " + name, () -> Descriptions.ofUrl(new URL(base, name)));
            p.see("content " + name, () -> p.read(new URL(base, name)));
          }
        });
  }

  @Test
  @SuppressWarnings("deprecation") // Libraries resolve relative names with this constructor.
  void urlsResolvedFromAResourceMayLeaveItsJar() throws Exception {
    compare(
        p -> {
          p.providers("two").write("a.jar", CONTENT).open("a.jar");
          URL base = p.loader().getResource("p/r.txt");
          String other = p.url("jar:file:~/two.jar!/r.txt").toString();
          p.see("from the root", () -> p.read(new URL(base, "/r.txt")));
          p.see("the root", () -> p.read(new URL(base, "/")));
          p.see("another jar", () -> p.read(new URL(base, other)));
          p.see("above the root", () -> p.read(new URL(base, "../../r.txt")));
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.jar", "d/"})
  void urlRebuiltFromItsTextOrUriOpensTheSameBytes(String place) throws Exception {
    compare(
        p -> {
          p.write(place, new Jar().add("a b+é.txt", "odd")).open(place);
          URL url = p.loader().getResource("a b+é.txt");
          assertEquals("odd", text(Probe.parse(url.toExternalForm()).openStream()));
          p.see("URI", url::toURI).see("from the URI", () -> p.read(url.toURI().toURL()));
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void streamSkipsAndCountsWhatIsLeft(boolean stored) throws Exception {
    Jar jar = stored ? library().stored() : library();
    compare(
        p -> {
          p.write("a.jar", jar).open("a.jar");
          for (String name : List.of("big.bin", "p/A.class", "empty.txt")) {
            try (InputStream in = p.loader().getResourceAsStream(name)) {
              p.see("available", in::available).see("read", in::read);
              p.see("skip", () -> in.skip(100)).see("available", in::available);
              p.see("into the middle", () -> in.readNBytes(new byte[9], 2, 5));
              p.see("rest", () -> Arrays.hashCode(in.readAllBytes()));
              p.see("read at the end", in::read).see("available at the end", in::available);
              p.see("skip at the end", () -> in.skip(1));
            }
          }
        });
  }

  @Test
  void streamChecksItsArguments() throws Exception {
    compare(
        p -> {
          p.write("a.jar", library()).open("a.jar");
          try (InputStream in = p.loader().getResourceAsStream("big.bin")) {
            p.see("nothing", () -> in.read(new byte[1], 0, 0));
            p.see("past the end", () -> in.read(new byte[1], 1, 1));
            p.see("negative", () -> in.read(new byte[1], 0, -1));
            p.see("null", () -> in.read(null, 0, 1));
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.txt", "huge.bin"})
  void streamFromADirectoryCanBeReset(String name) throws Exception {
    Jar content = marker("tag").add("huge.bin", noise(1 << 20));
    compare(
        p -> {
          try (InputStream in =
              p.write("d/", content).open("d/").loader().getResourceAsStream(name)) {
            p.see("supported", in::markSupported).see("first", in::read);
            in.mark(10);
            p.see("second", in::read);
            in.reset();
            p.see("second again", in::read);
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.jar", "d/"})
  void closedStreamRefusesToRead(String place) throws Exception {
    compare(
        p -> {
          InputStream in =
              p.write(place, library()).open(place).loader().getResourceAsStream("r.txt");
          p.see("open", in::read);
          in.close();
          in.close();
          assertThrows(IOException.class, in::read);
        });
  }

  @Test
  void connectionAnswersTheLessCommonQuestions() throws Exception {
    compare(
        p -> {
          p.write("a.jar", CONTENT).fixTimes().open("a.jar");
          URLConnection connection = p.loader().getResource("page.html").openConnection();
          p.see("caches", connection::getUseCaches).see("URL", connection::getURL);
          connection.setUseCaches(false);
          connection.connect();
          p.see("length", connection::getContentLength).see("date", connection::getDate);
          p.see("encoding", connection::getContentEncoding);
          p.see("permission", connection::getPermission);
          p.see("modified", () -> connection.getHeaderField("last-modified"));
          p.see("content", () -> Descriptions.ofContent((InputStream) connection.getContent()));
          p.see("output", connection::getOutputStream);
        });
  }
}
