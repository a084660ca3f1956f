package drivers.web;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.Resource;

/** Starts a web server on 127.0.0.1, prints its answers to two requests, and stops. */
@SpringBootApplication
public class WebApplication {
  /** With the argument {@code main-only} it starts nothing, so that a launcher can be timed. */
  public static void main(String[] args) throws IOException {
    if (!List.of(args).contains("main-only")) {
      try (ConfigurableApplicationContext context = SpringApplication.run(WebApplication.class)) {
        String server =
            "http://127.0.0.1:"
                + context.getEnvironment().resolvePlaceholders("${local.server.port}");
        System.out.println("controller: " + get(server + "/greeting?name=Ada"));
        System.out.println("static: " + get(server + "/notice.txt"));
        Resource[] scanned = context.getResources("classpath*:org/springframework/util/*.class");
        System.out.println("scanned: " + scanned.length);
      }
    }
    System.out.println("loader: " + WebApplication.class.getClassLoader().getClass().getName());
  }

  private static String get(String url) throws IOException {
    try (InputStream body =
        URI.create(url).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8).strip();
    }
  }
}
