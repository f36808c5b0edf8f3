//! The environment variables that a process gets, with or without a sandbox.

use std::ffi::OsString;
use std::path::Path;

/// Only these environment variables are inherited. Toolchains need them to find their own files.
#[rustfmt::skip]
const INHERITED_VARIABLES: [&str; 9] = [
    "PATH", "LD_LIBRARY_PATH",
    // macOS
    "DEVELOPER_DIR", "SDKROOT",
    // Windows
    "SystemRoot", "SystemDrive", "windir", "ComSpec", "PATHEXT",
];
/// Each of these variables is set to the process's own folder.
const FOLDER_VARIABLES: [&str; 5] = ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"];
/// The locale is fixed, so that numbers, text and error messages are the same for every user.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

pub fn environment(own_folder: &Path) -> Vec<(&'static str, OsString)> {
    let mut variables = vec![("LC_ALL", LOCALE.into()), ("PYTHONHASHSEED", "0".into())];
    for name in INHERITED_VARIABLES {
        if let Some(value) = std::env::var_os(name) {
            variables.push((name, value));
        }
    }
    for name in FOLDER_VARIABLES {
        variables.push((name, own_folder.into()));
    }
    variables
}

/// Returns the user's `PATH` with the folder `first` added at the front.
pub fn path_variable_starting_with(first: &Path) -> OsString {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let folders = [first.to_owned()].into_iter().chain(std::env::split_paths(&inherited));
    std::env::join_paths(folders).unwrap_or(inherited)
}
