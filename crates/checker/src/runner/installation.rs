//! Finds the folders that make up an installed compiler or interpreter.
//!
//! The installation prefix is never made readable as a whole, because it may be the home folder,
//! `~/.local`, or a project folder with a virtual environment in it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The entries of an installation prefix that belong to a toolchain.
const TOOLCHAIN_ENTRIES: [&str; 7] =
    ["bin", "include", "lib", "lib32", "lib64", "libexec", "pyvenv.cfg"];
/// The entries of Homebrew's prefix through which one package finds its dependencies.
const HOMEBREW_ENTRIES: [&str; 4] = ["Cellar", "etc", "lib", "opt"];
/// The kernel reads at most this many bytes of a script's `#!` line.
const MAX_SHEBANG_BYTES: u64 = 256;

/// Returns the folders of the installation that has `program` in its `bin` folder. If `program` is
/// a link, the installation of its target is included too.
pub fn folders_of_program(program: &Path) -> Vec<PathBuf> {
    let mut readable = Vec::new();
    let real = program.canonicalize().unwrap_or(program.to_owned());
    for path in [program, &real] {
        readable.push(path.to_owned());
        let bin = path.parent().filter(|folder| folder.ends_with("bin"));
        if let Some(prefix) = bin.and_then(Path::parent) {
            readable.extend(toolchain_folders(prefix));
        }
    }
    let library_path = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let library_folders: Vec<PathBuf> = std::env::split_paths(&library_path).collect();
    readable.extend(library_folders_to_allow(library_folders.iter().map(PathBuf::as_path)));
    readable
}

/// Returns the folders of the installation that has `library` somewhere under its `lib` folder.
pub fn folders_of_library(library: &Path) -> Vec<PathBuf> {
    let Ok(library) = library.canonicalize() else { return Vec::new() };
    let lib =
        library.ancestors().find(|folder| folder.ends_with("lib") || folder.ends_with("lib64"));
    lib.and_then(Path::parent).map(toolchain_folders).unwrap_or_default()
}

pub fn toolchain_folders(prefix: &Path) -> Vec<PathBuf> {
    let mut readable = Vec::new();
    for entry in prefix.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        // A compiler keeps its C library in a folder such as `x86_64-conda-linux-gnu`.
        let is_sysroot = name.starts_with(std::env::consts::ARCH) && name.contains('-');
        if TOOLCHAIN_ENTRIES.contains(&name.as_str()) || is_sysroot {
            readable.push(entry.path());
        }
    }
    let cellar = prefix.ancestors().find(|folder| folder.ends_with("Cellar"));
    if let Some(homebrew) = cellar.and_then(Path::parent) {
        readable.extend(HOMEBREW_ENTRIES.map(|name| homebrew.join(name)));
    }
    readable
}

/// Returns the folders of a library search path, except any that contains the home folder, the
/// current folder or the temporary folder.
pub fn library_folders_to_allow<'a>(folders: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let private = [std::env::home_dir(), std::env::current_dir().ok(), Some(std::env::temp_dir())];
    let private: Vec<PathBuf> =
        private.iter().flatten().flat_map(|path| path.canonicalize()).collect();
    let mut readable: Vec<PathBuf> =
        folders.filter(|folder| folder.is_absolute()).flat_map(Path::canonicalize).collect();
    readable.retain(|folder| !private.iter().any(|path| path.starts_with(folder)));
    readable
}

/// Returns the text after `#!` on a script's first line, or an empty string for any other file.
pub fn read_shebang_line(script: &Path) -> String {
    let mut start = Vec::new();
    if let Ok(file) = File::open(script) {
        let _ = file.take(MAX_SHEBANG_BYTES).read_to_end(&mut start);
    }
    let start = String::from_utf8_lossy(&start);
    start.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default().to_owned()
}
