//! What the library needs from the system's loader and C library.

use std::ffi::{CStr, c_int};
use std::path::PathBuf;

unsafe extern "C" {
    /// On Windows a library's own `atexit` runs only once the other threads have been killed, with
    /// whatever locks they held. This one adds to the process's list instead.
    #[cfg_attr(windows, link_name = "_crt_atexit")]
    pub safe fn atexit(action: extern "C" fn()) -> c_int;
}

/// Keeps the library mapped when the JVM unloads it: its threads and its exit handler outlive that.
/// On Linux the linker has marked it so.
pub fn stay_loaded() {
    #[cfg(target_os = "macos")]
    // SAFETY: the address is in this library, whose name `dladdr` gives with a terminator.
    unsafe {
        let mut library = std::mem::zeroed();
        if libc::dladdr(stay_loaded as *const _, &mut library) != 0 {
            let flags = libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE;
            libc::dlopen(library.dli_fname, flags);
        }
    }
    #[cfg(windows)]
    // SAFETY: with the first flag, the name is an address in this library.
    unsafe {
        use windows_sys::Win32::System::LibraryLoader::*;

        let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
        GetModuleHandleExW(flags, stay_loaded as *const _, &mut std::ptr::null_mut());
    }
}

/// A path from the JVM's command line.
#[cfg(unix)]
pub fn path(text: &CStr) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;

    std::ffi::OsStr::from_bytes(text.to_bytes()).into()
}

/// A path from the JVM's command line, which is in the system's code page.
#[cfg(windows)]
pub fn path(text: &CStr) -> PathBuf {
    use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};

    let mut wide = vec![0; text.count_bytes()];
    let (start, len) = (text.as_ptr().cast(), wide.len() as i32);
    // SAFETY: both buffers have that length.
    let written = unsafe { MultiByteToWideChar(CP_ACP, 0, start, len, wide.as_mut_ptr(), len) };
    String::from_utf16_lossy(&wide[..written as usize]).into()
}
