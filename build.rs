//! Link options of the native library.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let option = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        // The library's threads and exit handlers outlive its class loader, so it must stay mapped.
        // Other systems are told so at run time.
        Ok("linux") => "-z,nodelete",
        // By default the library would name the folder that it was built in.
        Ok("macos") => "-install_name,@rpath/libferroloader.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib=-Wl,{option}");
}
