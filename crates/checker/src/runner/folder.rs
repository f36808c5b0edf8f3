//! The temporary folder in which a program is built.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::BuildError;
use super::plan::Blueprint;
use super::process::{self, Halt, Launch, Scratch, Stop, Streams};
use super::sandbox::{self, Sandbox};
use super::tools::{self, Toolchain};
use super::{cause, denial};
use nqueens_text::msg;

const TIME_LIMIT: Duration = Duration::from_secs(120);
/// Windows has no `/dev/stdin`. On every system, a program that names it gets this file of each run
/// instead. The two names are of one length, so that a compiler's column numbers stay true.
pub const STDIN_FILE: &str = ".dev-stdin";

pub struct Folder {
    scratch: Scratch,
    pub stop: Stop,
    pub toolchain: Toolchain,
    pub sandbox: Sandbox,
    /// The program's own files, with their paths in this folder.
    pub sources: Vec<(PathBuf, String)>,
    /// What the user calls the source, and what the tools' messages call its copy.
    name: String,
    pub copy: String,
    /// The file that holds the search, and in a copy that records, the start of its trace.
    pub watched: String,
    pub legend: String,
    /// What the compiler wrote to standard error, the last time that it ran.
    pub compiler_messages: String,
}

impl Folder {
    pub fn new(plan: &Blueprint, stop: &Stop) -> Result<Folder, BuildError> {
        Ok(Folder {
            toolchain: tools::for_source(&plan.source)?,
            scratch: Scratch::new()?,
            stop: stop.clone(),
            sandbox: plan.sandbox,
            sources: Vec::new(),
            name: plan.source.name(),
            copy: String::new(),
            watched: String::new(),
            legend: String::new(),
            compiler_messages: String::new(),
        })
    }

    pub fn path(&self) -> &Path {
        self.scratch.path()
    }

    /// Writes one of our own files, and returns its full path.
    pub fn write(&self, name: &str, text: &str) -> io::Result<OsString> {
        Ok(self.scratch.write(name, text)?.into())
    }

    /// Writes one of the program's files.
    pub fn write_source(&mut self, name: impl Into<PathBuf>, text: &str) -> io::Result<()> {
        let name = name.into();
        let text = with_stdin_file(text);
        self.scratch.write(&name, &text)?;
        self.sources.push((name, text));
        Ok(())
    }

    /// A process that may read this folder and its toolchain.
    pub fn launch(&self, words: &[OsString]) -> Launch {
        let mut launch = Launch {
            words: words.to_vec(),
            variables: self.toolchain.variables.clone(),
            readable: self.toolchain.readable.clone(),
            sandbox: self.sandbox,
        };
        launch.readable.push(self.scratch.root().to_owned());
        if let Some(bin) = self.toolchain.program.parent() {
            launch.set("PATH", sandbox::search_path(bin));
        }
        launch
    }

    pub fn compile(&mut self, words: &[OsString]) -> Result<(), BuildError> {
        let streams = Streams::new(&self.scratch, "")?;
        let should_continue = || !self.stop.is_requested();
        let launch = self.launch(words);
        let ended =
            process::supervise(&launch, &self.scratch, &streams, TIME_LIMIT, should_continue)?;
        self.compiler_messages = self.scratch.shorten_paths(&streams.errors());
        match ended.halt {
            Halt::Exited(status) if status.success() => Ok(()),
            // A compiler that is killed, or that says nothing, has found no error in the program.
            Halt::Exited(status) => match self.cause(&self.compiler_messages) {
                Some(cause) if status.code().is_some() => Err(self.compile_error(cause)),
                _ => Err(BuildError::Setup(msg!(
                    "program.compiler-failed",
                    status = status.to_string()
                ))),
            },
            Halt::Stopped => Err(BuildError::interrupted()),
            _ => Err(BuildError::Setup(msg!("program.compiler-limit"))),
        }
    }

    fn compile_error(&self, cause: String) -> BuildError {
        match denial::in_message(&cause, self.sandbox) {
            Some(denial) => BuildError::Setup(denial),
            None => BuildError::Unbuilt(msg!("word.plain", text = cause)),
        }
    }

    /// The line of `errors` that says what went wrong, under the source's own name.
    pub fn cause(&self, errors: &str) -> Option<String> {
        cause::find(&self.scratch.shorten_paths(errors), &self.copy, &self.name)
    }
}

pub fn with_stdin_file(source: &str) -> String {
    let mut text = source.to_owned();
    for quote in ['"', '\'', '`'] {
        text = text
            .replace(&format!("{quote}/dev/stdin{quote}"), &format!("{quote}{STDIN_FILE}{quote}"));
    }
    text
}
