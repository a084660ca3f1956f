package drivers.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import library.Mark;
import liquibase.integration.spring.SpringLiquibase;
import org.flywaydb.core.Flyway;
import org.reflections.Reflections;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** What the running service's libraries have found. No line depends on where the files are. */
record Report(ApplicationContext context) {
  void print() throws Exception {
    for (String path : List.of("/books", "/service.txt", "/library.txt")) {
      line(path, get(path).replace("\n", ""));
    }
    line("webjar", get("/webjars/jquery/jquery.min.js").length());
    line("servlet context", text(bean(ServletContext.class).getResourceAsStream("/library.txt")));
    line("flyway", Stream.of(bean(Flyway.class).info().applied()).map(m -> m.getScript()).toList());
    line(
        "liquibase",
        new JdbcTemplate(bean(SpringLiquibase.class).getDataSource())
            .queryForList("select filename from databasechangelog order by 1", String.class));
    line(
        "reflections",
        new Reflections("drivers", "library")
            .getSubTypesOf(Mark.class).stream().map(Class::getName).sorted().toList());
    line("classpath*", context.getResources("classpath*:org/springframework/**/Simple*").length);
    line("nio", walk("/service-data") + " " + walk("/library-data"));
  }

  private static void line(String label, Object value) {
    System.out.println(label + ": " + value);
  }

  private <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  private String get(String path) throws IOException {
    String port = context.getEnvironment().getProperty("local.server.port");
    URI address = URI.create("http://127.0.0.1:" + port + path);
    return text(address.toURL().openConnection(Proxy.NO_PROXY).getInputStream());
  }

  private static String text(InputStream stream) throws IOException {
    try (stream) {
      return new String(stream.readAllBytes(), UTF_8).strip();
    }
  }

  private static List<String> walk(String folder) throws Exception {
    URI uri = Report.class.getResource(folder).toURI();
    try (FileSystem opened = FileSystems.newFileSystem(uri, Map.of());
        Stream<Path> paths = Files.walk(opened.provider().getPath(uri))) {
      return paths.filter(Files::isRegularFile).map(Path::toString).sorted().toList();
    }
  }
}
