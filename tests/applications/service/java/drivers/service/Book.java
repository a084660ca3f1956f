package drivers.service;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import library.Mark;

/** A row of the table that Flyway makes. */
@Entity
public class Book implements Mark {
  @Id private long id;
  private String title;

  public String getTitle() {
    return title;
  }
}
