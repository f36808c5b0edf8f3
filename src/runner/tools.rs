//! The user's own compilers and interpreters, found on the path.

use std::process::{Command, Stdio};

use super::error::BuildError;
use crate::text::msg;

pub fn python() -> Result<&'static str, BuildError> {
    first_of(&["python3", "python", "py"])
}

pub fn java_compiler() -> Result<&'static str, BuildError> {
    // Until version 9, it knew this option only with one dash.
    match first_of(&["javac"]) {
        Err(_) if succeeds("javac", &["-version"]) => {
            Err(BuildError::Setup(msg!("program.old-jdk")))
        }
        found => found,
    }
}

pub fn c_compiler() -> Result<&'static str, BuildError> {
    first_of(&["gcc", "cc", "clang"]).map_err(unless_only_msvc)
}

pub fn cpp_compiler() -> Result<&'static str, BuildError> {
    first_of(&["g++", "c++", "clang++"]).map_err(unless_only_msvc)
}

fn unless_only_msvc(missing: BuildError) -> BuildError {
    if cfg!(windows) && succeeds("cl", &[]) {
        BuildError::Setup(msg!("program.only-msvc"))
    } else {
        missing
    }
}

/// Whether a C++ compiler knows an option.
pub fn takes(compiler: &str, option: &str) -> bool {
    succeeds(compiler, &[option, "-fsyntax-only", "-x", "c++", "-"])
}

pub fn node() -> Result<&'static str, BuildError> {
    first_of(&["node"])
}

/// Some builds of gdb cannot run a script.
pub fn has_gdb() -> bool {
    succeeds("gdb", &["-nx", "-batch", "-ex", "python pass"])
}

/// Each is tried, since Windows has a `python3` that only points to its store.
fn first_of(names: &[&'static str]) -> Result<&'static str, BuildError> {
    let found = names.iter().copied().find(|name| succeeds(name, &["--version"]));
    found.ok_or_else(|| BuildError::Setup(msg!("program.no-tool", tool = names[0])))
}

fn succeeds(name: &str, arguments: &[&str]) -> bool {
    let mut command = Command::new(name);
    command.args(arguments).stdin(Stdio::null());
    command.output().is_ok_and(|output| output.status.success())
}
