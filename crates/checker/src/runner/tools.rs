//! Finds the user's own compilers and interpreters.
//!
//! Each tool is asked where it is installed, since the command on the PATH may be a version
//! manager's script. These queries involve no student's file, and are the only processes that start
//! outside the sandbox.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::error::BuildError;
use super::installation;
use super::process::IS_IN_BROWSER;
use crate::analysis::program::{Language, Source};
use nqueens_text::{Message, msg};

const MIN_JAVA_VERSION: u32 = 11;
/// This script prints where Python is installed. It imports only `sys`, because the current folder
/// is on the module path and may hold students' files.
const PYTHON_QUERY: &str = "import sys; print(sys.executable, sys.modules['site'].getuserbase(), \
                          sys.prefix, sys.base_prefix, *sys.path, sep='\\n')";

#[derive(Clone, Default)]
pub struct Toolchain {
    /// The compiler or the interpreter.
    pub program: PathBuf,
    /// The toolchain's files and folders, which the sandbox lets a process read and run.
    pub readable: Vec<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
    /// The major version of a JDK.
    pub java_version: u32,
}

type ToolchainResult = Result<Toolchain, Message>;

/// Returns the toolchain that a program needs. Each toolchain is looked for only once.
pub fn toolchain_for_source(source: &Source) -> Result<Toolchain, BuildError> {
    if IS_IN_BROWSER {
        return Ok(Toolchain { program: "python".into(), ..Toolchain::default() });
    }
    match source.language {
        Some(language) => toolchain_for_language(language).map_err(BuildError::Setup),
        None => Ok(toolchain_for_executable(&source.path)),
    }
}

fn toolchain_for_language(language: Language) -> ToolchainResult {
    static PYTHON: LazyLock<ToolchainResult> = LazyLock::new(find_python);
    static JAVA: LazyLock<ToolchainResult> = LazyLock::new(find_java);
    static NODE: LazyLock<ToolchainResult> = LazyLock::new(find_node);
    static C: LazyLock<ToolchainResult> = LazyLock::new(|| find_compiler(["gcc", "cc", "clang"]));
    static CPP: LazyLock<ToolchainResult> =
        LazyLock::new(|| find_compiler(["g++", "c++", "clang++"]));
    match language {
        Language::Python => PYTHON.clone(),
        Language::Java => JAVA.clone(),
        Language::JavaScript => NODE.clone(),
        Language::C => C.clone(),
        Language::Cpp => CPP.clone(),
    }
}

/// Returns the toolchain for an executable file. If the file is a script, this is the toolchain of
/// the interpreter that its `#!` line names.
fn toolchain_for_executable(path: &Path) -> Toolchain {
    let mut toolchain = Toolchain::default();
    for word in installation::read_shebang_line(path).split_whitespace() {
        let found = match word {
            "python" | "python3" => toolchain_for_language(Language::Python).ok(),
            "node" => toolchain_for_language(Language::JavaScript).ok(),
            _ => which::which(word).ok().map(toolchain_installed_at),
        };
        toolchain = found.unwrap_or(toolchain);
    }
    toolchain
}

fn toolchain_installed_at(program: PathBuf) -> Toolchain {
    Toolchain {
        readable: installation::folders_of_program(&program),
        program,
        ..Toolchain::default()
    }
}

fn find_python() -> ToolchainResult {
    let arguments = ["-E", "-X", "utf8", "-c", PYTHON_QUERY];
    let answer =
        ["python3", "python", "py"].into_iter().find_map(|name| query_tool(name, &arguments));
    let answer = answer.ok_or(missing_tool_error("python3"))?;
    let lines: Vec<&Path> = answer.output.lines().map(Path::new).collect();
    let [program, user_base, prefix, base_prefix, module_folders @ ..] = &lines[..] else {
        return Err(missing_tool_error("python3"));
    };
    let mut toolchain = toolchain_installed_at(program.into());
    toolchain.readable.extend(installation::toolchain_folders(prefix));
    toolchain.readable.extend(installation::toolchain_folders(base_prefix));
    toolchain
        .readable
        .extend(installation::library_folders_to_allow(module_folders.iter().copied()));
    // The sandbox changes HOME, so Python has to be told where the packages from
    // `pip install --user` are.
    toolchain.variables.push(("PYTHONUSERBASE", user_base.into()));
    Ok(toolchain)
}

/// Finds the JDK that `javac` belongs to. That JDK's `java` is used, since the `java` on the PATH
/// may be older.
fn find_java() -> ToolchainResult {
    // Before version 9, `javac` accepted only `-version`, with a single dash.
    let Some(answer) = query_tool("javac", &["-J-XshowSettings:properties", "--version"]) else {
        let is_old = query_tool("javac", &["-version"]).is_some();
        return Err(if is_old { msg!("program.old-jdk") } else { missing_tool_error("javac") });
    };
    let mut numbers = answer.output.split(|c: char| !c.is_ascii_digit());
    let java_version = numbers.find_map(|number| number.parse().ok()).unwrap_or(0);
    if java_version < MIN_JAVA_VERSION {
        return Err(msg!("program.old-jdk"));
    }
    let home = answer.errors.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = Path::new(home.ok_or(missing_tool_error("javac"))?);
    let mut toolchain = toolchain_installed_at(home.join("bin").join("javac"));
    toolchain.readable.push(home.join("conf"));
    Ok(Toolchain { java_version, ..toolchain })
}

fn find_node() -> ToolchainResult {
    let answer =
        query_tool("node", &["-p", "process.execPath"]).ok_or(missing_tool_error("node"))?;
    let mut toolchain = toolchain_installed_at(answer.output.trim().into());
    // Node does not start if the sandbox denies it access to OpenSSL's configuration file. That
    // file may be anywhere, so Node is given an empty one.
    toolchain.variables.push(("OPENSSL_CONF", "/dev/null".into()));
    Ok(toolchain)
}

fn find_compiler(names: [&'static str; 3]) -> ToolchainResult {
    for name in names {
        let Ok(program) = which::which(name) else { continue };
        let Some(answer) = query_tool(&program, &["-print-libgcc-file-name"]) else { continue };
        let mut toolchain = toolchain_installed_at(program);
        toolchain.readable.extend(installation::folders_of_library(answer.output.trim().as_ref()));
        return Ok(toolchain);
    }
    if cfg!(windows) && query_tool("cl", &[]).is_some() {
        return Err(msg!("program.only-msvc"));
    }
    Err(missing_tool_error(names[0]))
}

/// Returns whether the C++ compiler accepts an option. The result for each option is cached.
pub fn cpp_compiler_accepts_option(option: &'static str) -> bool {
    static KNOWN: Mutex<BTreeMap<&str, bool>> = Mutex::new(BTreeMap::new());
    let Ok(compiler) = toolchain_for_language(Language::Cpp) else { return false };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let arguments = [option, "-fsyntax-only", "-x", "c++", "-"];
    *known.entry(option).or_insert_with(|| query_tool(&compiler.program, &arguments).is_some())
}

fn missing_tool_error(tool: &'static str) -> Message {
    msg!("program.no-tool", tool = tool)
}

struct ToolOutput {
    output: String,
    errors: String,
}

/// Runs a tool and returns what it printed, or `None` if it failed.
fn query_tool(program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Option<ToolOutput> {
    let result = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    if !result.status.success() {
        return None;
    }
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Some(ToolOutput { output: text(&result.stdout), errors: text(&result.stderr) })
}
