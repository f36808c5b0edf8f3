//! Finds the user's own compilers and interpreters.
//!
//! Each is asked where it is installed, since what is on the PATH may be a version manager's script.
//! These questions involve no student's file, and are the only processes that start outside the sandbox.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::error::BuildError;
use super::installation;
use crate::analysis::program::{Language, Source};
use nqueens_text::{Message, msg};

const OLDEST_JAVA: u32 = 11;
/// It imports nothing, because the current folder, which may hold students' files, is on the path.
const ASK_PYTHON: &str = "import sys; print(sys.executable, sys.modules['site'].getuserbase(), \
                          sys.prefix, sys.base_prefix, *sys.path, sep='\\n')";

#[derive(Clone, Default)]
pub struct Toolchain {
    /// The compiler or the interpreter.
    pub program: PathBuf,
    /// Its parts, which the sandbox lets a process read and run.
    pub readable: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
    /// The major version of a JDK.
    pub java_version: u32,
}

type Found = Result<Toolchain, Message>;

/// The toolchain that a program needs. Each is looked for once.
pub fn for_source(source: &Source) -> Result<Toolchain, BuildError> {
    match source.language {
        Some(language) => for_language(language).map_err(BuildError::Setup),
        None => Ok(for_executable(&source.path)),
    }
}

fn for_language(language: Language) -> Found {
    static PYTHON: LazyLock<Found> = LazyLock::new(python);
    static JAVA: LazyLock<Found> = LazyLock::new(java);
    static NODE: LazyLock<Found> = LazyLock::new(node);
    static C: LazyLock<Found> = LazyLock::new(|| compiler(["gcc", "cc", "clang"]));
    static CPP: LazyLock<Found> = LazyLock::new(|| compiler(["g++", "c++", "clang++"]));
    match language {
        Language::Python => PYTHON.clone(),
        Language::Java => JAVA.clone(),
        Language::JavaScript => NODE.clone(),
        Language::C => C.clone(),
        Language::Cpp => CPP.clone(),
    }
}

/// A script needs the interpreter that its first line names.
fn for_executable(path: &Path) -> Toolchain {
    let mut toolchain = Toolchain::default();
    for word in installation::interpreter_line(path).split_whitespace() {
        let found = match word {
            "python" | "python3" => for_language(Language::Python).ok(),
            "node" => for_language(Language::JavaScript).ok(),
            _ => which::which(word).ok().map(installed_at),
        };
        toolchain = found.unwrap_or(toolchain);
    }
    toolchain
}

fn installed_at(program: PathBuf) -> Toolchain {
    Toolchain { readable: installation::around_program(&program), program, ..Toolchain::default() }
}

fn python() -> Found {
    let question = ["-E", "-X", "utf8", "-c", ASK_PYTHON];
    let answer = ["python3", "python", "py"].into_iter().find_map(|name| ask(name, &question));
    let answer = answer.ok_or(missing("python3"))?;
    let lines: Vec<&Path> = answer.output.lines().map(Path::new).collect();
    let [program, user_base, prefix, base_prefix, module_folders @ ..] = &lines[..] else {
        return Err(missing("python3"));
    };
    let mut toolchain = installed_at(program.into());
    toolchain.readable.extend(installation::parts(prefix));
    toolchain.readable.extend(installation::parts(base_prefix));
    toolchain.readable.extend(installation::libraries(module_folders.iter().copied()));
    // Packages from `pip install --user` are otherwise looked for under HOME, which is changed.
    toolchain.variables.push(("PYTHONUSERBASE", user_base.into()));
    Ok(toolchain)
}

/// `java` is taken from the JDK that `javac` belongs to. The one on the PATH may be older.
fn java() -> Found {
    // Until version 9, `javac` knew this option only with one dash.
    let Some(answer) = ask("javac", &["-J-XshowSettings:properties", "--version"]) else {
        let is_old = ask("javac", &["-version"]).is_some();
        return Err(if is_old { msg!("program.old-jdk") } else { missing("javac") });
    };
    let mut numbers = answer.output.split(|c: char| !c.is_ascii_digit());
    let java_version = numbers.find_map(|number| number.parse().ok()).unwrap_or(0);
    if java_version < OLDEST_JAVA {
        return Err(msg!("program.old-jdk"));
    }
    let home = answer.errors.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = Path::new(home.ok_or(missing("javac"))?);
    let mut toolchain = installed_at(home.join("bin").join("javac"));
    toolchain.readable.push(home.join("conf"));
    Ok(Toolchain { java_version, ..toolchain })
}

fn node() -> Found {
    let answer = ask("node", &["-p", "process.execPath"]).ok_or(missing("node"))?;
    let mut toolchain = installed_at(answer.output.trim().into());
    // Node does not start if it is denied OpenSSL's settings, which may be anywhere.
    toolchain.variables.push(("OPENSSL_CONF", "/dev/null".into()));
    Ok(toolchain)
}

fn compiler(names: [&'static str; 3]) -> Found {
    for name in names {
        let Ok(program) = which::which(name) else { continue };
        let Some(answer) = ask(&program, &["-print-libgcc-file-name"]) else { continue };
        let mut toolchain = installed_at(program);
        toolchain.readable.extend(installation::around_library(answer.output.trim().as_ref()));
        return Ok(toolchain);
    }
    if cfg!(windows) && ask("cl", &[]).is_some() {
        return Err(msg!("program.only-msvc"));
    }
    Err(missing(names[0]))
}

/// Whether the C++ compiler knows an option. It is asked once about each.
pub fn cpp_accepts(option: &'static str) -> bool {
    static KNOWN: Mutex<BTreeMap<&str, bool>> = Mutex::new(BTreeMap::new());
    let Ok(compiler) = for_language(Language::Cpp) else { return false };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let question = [option, "-fsyntax-only", "-x", "c++", "-"];
    *known.entry(option).or_insert_with(|| ask(&compiler.program, &question).is_some())
}

fn missing(tool: &'static str) -> Message {
    msg!("program.no-tool", tool = tool)
}

struct Answer {
    output: String,
    errors: String,
}

/// What a tool prints, if it succeeds.
fn ask(program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Option<Answer> {
    let result = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let answer = Answer { output: text(&result.stdout), errors: text(&result.stderr) };
    result.status.success().then_some(answer)
}
