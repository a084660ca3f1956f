/** A class loader whose bytes come from Rust. */
module ferroloader {
  requires static org.jspecify;

  exports ferroloader;

  provides java.net.spi.URLStreamHandlerProvider with
      ferroloader.search.NestedJarProtocol;
}
