package drivers.war;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** An executable war that serves pages of its own and of a library on 127.0.0.1. */
@SpringBootApplication
public class Pages {
  /** Starts, prints each page, and stops. */
  public static void main(String[] args) throws IOException {
    try (ConfigurableApplicationContext context = SpringApplication.run(Pages.class)) {
      String server =
          "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
      for (String page : List.of("/own.jsp", "/library.jsp", "/library.txt")) {
        try (InputStream body =
            URI.create(server + page).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
          System.out.println(page + ": " + new String(body.readAllBytes(), UTF_8).strip());
        }
      }
    }
    System.out.println("loader: " + Pages.class.getClassLoader().getClass().getName());
  }
}
