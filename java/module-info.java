/** A class loader whose bytes come from Rust. */
module ferroloader {
  requires static java.management;
  requires static java.desktop;
  requires static java.logging;
  requires static java.sql;
  requires static org.jspecify;

  exports ferroloader;
}
