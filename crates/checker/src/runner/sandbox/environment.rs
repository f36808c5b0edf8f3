//! The environment variables that a process gets, with or without a sandbox.

use std::ffi::OsString;
use std::path::Path;

/// The only variables that are passed on. Toolchains need them to find their own parts.
#[rustfmt::skip]
const INHERITED: [&str; 9] = [
    "PATH", "LD_LIBRARY_PATH",
    // macOS
    "DEVELOPER_DIR", "SDKROOT",
    // Windows
    "SystemRoot", "SystemDrive", "windir", "ComSpec", "PATHEXT",
];
/// Each of these is set to the process's own folder.
const FOLDERS: [&str; 5] = ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"];
/// The same for every user, so that numbers, text and error messages are too.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

pub fn environment(own_folder: &Path) -> Vec<(&'static str, OsString)> {
    let mut variables = vec![("LC_ALL", LOCALE.into()), ("PYTHONHASHSEED", "0".into())];
    for name in INHERITED {
        if let Some(value) = std::env::var_os(name) {
            variables.push((name, value));
        }
    }
    for name in FOLDERS {
        variables.push((name, own_folder.into()));
    }
    variables
}

/// The user's `PATH`, with a folder put first.
pub fn search_path(first: &Path) -> OsString {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let folders = [first.to_owned()].into_iter().chain(std::env::split_paths(&inherited));
    std::env::join_paths(folders).unwrap_or(inherited)
}
