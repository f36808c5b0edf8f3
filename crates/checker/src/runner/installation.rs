//! The folders that make up an installed compiler or interpreter.
//!
//! The prefix that it is installed under is never made readable as a whole. That may be the home
//! folder, `~/.local`, or a project folder with a virtual environment in it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The entries of a prefix that belong to a toolchain.
const PARTS: [&str; 7] = ["bin", "include", "lib", "lib32", "lib64", "libexec", "pyvenv.cfg"];
/// The entries of Homebrew's prefix in which one package finds the others.
const HOMEBREW_PARTS: [&str; 4] = ["Cellar", "etc", "lib", "opt"];
/// The kernel reads no more of a script's first line.
const LONGEST_INTERPRETER_LINE: u64 = 256;

/// The installation that has `program` in its `bin` folder, and the one that it is a link to.
pub fn around_program(program: &Path) -> Vec<PathBuf> {
    let mut readable = Vec::new();
    let real = program.canonicalize().unwrap_or(program.to_owned());
    for path in [program, &real] {
        readable.push(path.to_owned());
        let bin = path.parent().filter(|folder| folder.ends_with("bin"));
        if let Some(prefix) = bin.and_then(Path::parent) {
            readable.extend(parts(prefix));
        }
    }
    let library_path = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let library_folders: Vec<PathBuf> = std::env::split_paths(&library_path).collect();
    readable.extend(libraries(library_folders.iter().map(PathBuf::as_path)));
    readable
}

/// The installation that has `library` somewhere under its `lib` folder.
pub fn around_library(library: &Path) -> Vec<PathBuf> {
    let Ok(library) = library.canonicalize() else { return Vec::new() };
    let lib =
        library.ancestors().find(|folder| folder.ends_with("lib") || folder.ends_with("lib64"));
    lib.and_then(Path::parent).map(parts).unwrap_or_default()
}

pub fn parts(prefix: &Path) -> Vec<PathBuf> {
    let mut readable = Vec::new();
    for entry in prefix.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        // A compiler keeps its C library in a folder such as `x86_64-conda-linux-gnu`.
        let is_sysroot = name.starts_with(std::env::consts::ARCH) && name.contains('-');
        if PARTS.contains(&name.as_str()) || is_sysroot {
            readable.push(entry.path());
        }
    }
    let cellar = prefix.ancestors().find(|folder| folder.ends_with("Cellar"));
    if let Some(homebrew) = cellar.and_then(Path::parent) {
        readable.extend(HOMEBREW_PARTS.map(|name| homebrew.join(name)));
    }
    readable
}

/// The folders of a search path, without any that holds the home, current or temporary folder.
pub fn libraries<'a>(folders: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let private = [std::env::home_dir(), std::env::current_dir().ok(), Some(std::env::temp_dir())];
    let private: Vec<PathBuf> = private.iter().flatten().flat_map(|it| it.canonicalize()).collect();
    let mut readable: Vec<PathBuf> =
        folders.filter(|folder| folder.is_absolute()).flat_map(Path::canonicalize).collect();
    readable.retain(|folder| !private.iter().any(|path| path.starts_with(folder)));
    readable
}

/// What follows `#!` in a script. It is empty for any other file.
pub fn interpreter_line(script: &Path) -> String {
    let mut start = Vec::new();
    if let Ok(file) = File::open(script) {
        let _ = file.take(LONGEST_INTERPRETER_LINE).read_to_end(&mut start);
    }
    let start = String::from_utf8_lossy(&start);
    start.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default().to_owned()
}
