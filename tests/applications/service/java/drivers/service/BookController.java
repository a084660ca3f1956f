package drivers.service;

import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
class BookController {
  private final Books books;

  BookController(Books books) {
    this.books = books;
  }

  @GetMapping("/books")
  String list(Model model) {
    model.addAttribute("books", books.findAllByOrderById());
    return "books";
  }
}
