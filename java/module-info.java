/** A class loader whose bytes come from Rust. */
module ferroloader {
  requires static java.management;
  requires static org.jspecify;

  exports ferroloader;
}
