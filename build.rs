//! Link options of the native library.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The standard library leaves thread-exit callbacks on the JVM's threads. Were the library
    // unmapped when its class loader is collected, the next such exit would crash the process.
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
}
