package ferroloader.contract;

import static ferroloader.contract.Fixtures.library;
import static ferroloader.support.Jar.marker;

import com.sun.net.httpserver.HttpServer;
import ferroloader.support.Jar;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to spell an element of the class path. */
class UrlFormTest extends Contract {
  private static final Jar WEB_ARCHIVE =
      new Jar()
          .manifest("Implementation-Version: 5", "Class-Path: two.jar")
          .add("lib/in.jar", library().toBytes())
          .addAll("sub/", library())
          .withDirectories();

  @ParameterizedTest
  @ValueSource(
      strings = {"sp ace", "pl+us", "per%cent", "pct%20enc", "ha#sh", "accént", "[a];b=c", "😀"})
  void escapedPathsKeepTheirSpelling(String folder) throws Exception {
    compare(
        p -> {
          for (String place : List.of(folder + "/lib.jar", folder + "/classes/")) {
            p.write(place, marker(folder)).open(place).readMarker(folder).usedNativePath();
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"sp ace", "pl+us", "accént", "😀", "ha#sh", "pct%20enc"})
  void unescapedPathsAsFromFileToUrl(String folder) throws Exception {
    compare(
        p -> {
          for (String place : List.of(folder + "/lib.jar", folder + "/classes/")) {
            p.write(place, marker(folder)).open("file:~/" + place).readMarker();
          }
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file://~/",
        "file://localhost~/",
        "file://LOCALHOST~/",
        "FILE:~/",
        "file:~//",
        "file:~/./",
        "file:~/d/../",
        "file:~/%64/../"
      })
  void authoritiesAndDotSegments(String base) throws Exception {
    compare(
        p -> {
          p.providers("one").write("d/", marker("directory"));
          p.open(base + "one.jar", base + "d/").readMarker("one");
        });
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the directories may be on different drives")
  void relativeUrlsStartFromTheWorkingDirectory() throws Exception {
    marker("jar").writeTo(root.resolve("a.jar"));
    marker("directory").writeDirectory(root.resolve("d"));
    String base = "file:" + Path.of("").toRealPath().relativize(root.toRealPath());
    URL jar = Probe.parse(base + "/a.jar");
    URL directory = Probe.parse(base + "/d/");
    compare(p -> p.open(jar, directory).readMarker("jar"));
  }

  @Test
  void queryIsPartOfTheFileName() throws Exception {
    compare(p -> p.providers("one", "two").open("file:~/one.jar?x", "two.jar").readMarker("two"));
  }

  @Test
  void jarUrlOfTheRootIsThePlainJar() throws Exception {
    Jar jar = library().manifest("Class-Path: two.jar", "Implementation-Title: root");
    compare(
        p -> {
          p.providers("two").write("a.jar", jar).open("jar:file:~/a.jar!/");
          p.readLibrary().expect("two.Only", "two").searchPath().usedNativePath();
        });
  }

  @Test
  void jarUrlOfAFolderServesThatFolderWithoutTheManifest() throws Exception {
    compare(
        p -> {
          p.providers("two").write("a.war", WEB_ARCHIVE).fixTimes();
          p.open("jar:file:~/a.war!/sub/").readLibrary().load("two.Only").connection("r.txt");
          p.resource("../" + JarFile.MANIFEST_NAME, "/sub/r.txt", "");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"sub", "lib/in.jar!/", "gone/"})
  void jarUrlOfAnythingElseIsSkipped(String inside) throws Exception {
    compare(
        p -> {
          p.providers("one").write("a.war", WEB_ARCHIVE);
          p.open("jar:file:~/a.war!/" + inside, "one.jar").readMarker("one");
        });
  }

  @Test
  void urlWithItsOwnHandlerKeepsItsPlaceInTheOrder() throws Exception {
    compare(
        p -> {
          p.providers("two").write("d/", marker("custom"));
          p.write("child.jar", new Jar().addClass("c.Child", "child", "two.Only"));
          p.open("child.jar", behindHandler(p.path("d")), "two.jar");
          p.readMarker("custom").expect("c.Child", "child");
          p.open("two.jar", behindHandler(p.path("d"))).readMarker("two");
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"remote.jar", "remote/"})
  void httpUrlKeepsItsPlaceInTheOrder(String place) throws Exception {
    Jar remote = Fixtures.provider("remote").manifest("Class-Path: linked.jar", "Sealed: true");
    Path served = root.resolve("served");
    remote.writeTo(served.resolve("remote.jar"));
    remote.writeDirectory(served.resolve("remote"));
    Fixtures.provider("linked").writeTo(served.resolve("linked.jar"));
    HttpServer server = serve(served);
    try {
      URL url = Probe.parse("http://127.0.0.1:" + server.getAddress().getPort() + "/" + place);
      compare(
          p -> {
            p.providers("one", "two").open("one.jar", url, "two.jar").readMarker("one");
            p.expect("remote.Only", "remote").load("linked.Only", "two.Only", "no.Such").services();
            p.open(url, "two.jar").readMarker("remote");
          });
    } finally {
      server.stop(0);
    }
  }

  @SuppressWarnings("deprecation") // Java 17 has no other way to give one URL a handler.
  private static URL behindHandler(Path directory) throws MalformedURLException {
    URLStreamHandler handler =
        new URLStreamHandler() {
          @Override
          protected URLConnection openConnection(URL url) throws IOException {
            return directory.resolve(url.getPath().substring(1)).toUri().toURL().openConnection();
          }
        };
    return new URL("custom", null, -1, "/", handler);
  }

  private static HttpServer serve(Path directory) throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Path file = directory.resolve(exchange.getRequestURI().getPath().substring(1));
            boolean found = Files.isRegularFile(file);
            boolean body = found && exchange.getRequestMethod().equals("GET");
            exchange.sendResponseHeaders(found ? 200 : 404, body ? Files.size(file) : -1);
            if (body) {
              Files.copy(file, exchange.getResponseBody());
            }
          }
        });
    server.start();
    return server;
  }
}
