package drivers.service;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A service with a web server on 127.0.0.1, JPA, Flyway, Liquibase, Thymeleaf and a webjar. */
@SpringBootApplication
public class Service {
  /** Starts and stops. With {@code --report} it first prints what each library has found. */
  public static void main(String[] args) throws Exception {
    try (ConfigurableApplicationContext context = SpringApplication.run(Service.class, args)) {
      if (context.getEnvironment().containsProperty("report")) {
        new Report(context).print();
      }
    }
    System.out.println("loader: " + Service.class.getClassLoader().getClass().getName());
  }
}
