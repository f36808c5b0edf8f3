//! The user's own compilers and interpreters, found on the path.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::error::BuildError;
use crate::text::msg;

const OLDEST_JAVA: u32 = 11;

/// The interpreter itself. What is on the path may be a slow script that starts it.
pub fn python() -> Result<&'static str, BuildError> {
    let asking = ["-S", "-X", "utf8", "-c", "import sys; print(sys.executable)"];
    let found = ["python3", "python", "py"].into_iter().find_map(|name| answer(name, &asking));
    found.map(str::trim).ok_or(missing("python3"))
}

pub fn java_version() -> Result<u32, BuildError> {
    // Until version 9, it knew this option only with one dash.
    let said = answer("javac", &["--version"]);
    let version = said
        .and_then(|said| said.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse().ok()));
    match version {
        Some(version) if version >= OLDEST_JAVA => Ok(version),
        _ if answer("javac", &["-version"]).is_some() => {
            Err(BuildError::Setup(msg!("program.old-jdk")))
        }
        _ => Err(missing("javac")),
    }
}

pub fn c_compiler() -> Result<&'static str, BuildError> {
    first_of(&["gcc", "cc", "clang"]).map_err(unless_only_msvc)
}

pub fn cpp_compiler() -> Result<&'static str, BuildError> {
    first_of(&["g++", "c++", "clang++"]).map_err(unless_only_msvc)
}

fn unless_only_msvc(missing: BuildError) -> BuildError {
    if cfg!(windows) && answer("cl", &[]).is_some() {
        BuildError::Setup(msg!("program.only-msvc"))
    } else {
        missing
    }
}

/// Whether a C++ compiler knows an option.
pub fn takes(compiler: &'static str, option: &'static str) -> bool {
    answer(compiler, &[option, "-fsyntax-only", "-x", "c++", "-"]).is_some()
}

pub fn node() -> Result<&'static str, BuildError> {
    first_of(&["node"])
}

fn first_of(names: &[&'static str]) -> Result<&'static str, BuildError> {
    let found = names.iter().copied().find(|name| answer(name, &["--version"]).is_some());
    found.ok_or(missing(names[0]))
}

fn missing(tool: &'static str) -> BuildError {
    BuildError::Setup(msg!("program.no-tool", tool = tool))
}

/// What a tool prints, if it succeeds. Each question is asked once.
fn answer(name: &'static str, arguments: &[&'static str]) -> Option<&'static str> {
    type Answer = Arc<OnceLock<Option<&'static str>>>;
    static ASKED: Mutex<BTreeMap<Vec<&str>, Answer>> = Mutex::new(BTreeMap::new());
    let question = [&[name], arguments].concat();
    let known =
        ASKED.lock().unwrap_or_else(PoisonError::into_inner).entry(question).or_default().clone();
    *known.get_or_init(|| {
        let output = Command::new(name).args(arguments).stdin(Stdio::null()).output().ok()?;
        output
            .status
            .success()
            .then(|| &*String::from_utf8_lossy(&output.stdout).into_owned().leak())
    })
}
