package drivers.service;

import java.util.List;
import org.springframework.data.repository.Repository;

interface Books extends Repository<Book, Long> {
  List<Book> findAllByOrderById();
}
