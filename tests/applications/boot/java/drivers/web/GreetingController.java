package drivers.web;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Nothing refers to this class: only component scanning finds it. */
@RestController
class GreetingController {
  @GetMapping(path = "/greeting", produces = "text/plain")
  String greet(@RequestParam("name") String name) {
    return "Hello, " + name;
  }
}
