//! The temporary folder in which a program is built.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::BuildError;
use super::plan::BuildPlan;
use super::process::{self, ExitReason, ProcessSpec, ScratchFolder, StopToken, Streams};
use super::sandbox::{self, Sandbox};
use super::tools::{self, Toolchain};
use super::{cause, denial};
use nqueens_text::msg;

const TIME_LIMIT: Duration = Duration::from_secs(120);
/// Windows has no `/dev/stdin`, so on every system that path in a program is replaced by this file,
/// which holds the input. The two names have the same length, so a compiler's column numbers stay
/// correct.
pub const STDIN_FILE: &str = ".dev-stdin";

pub struct BuildFolder {
    scratch: ScratchFolder,
    pub stop: StopToken,
    pub toolchain: Toolchain,
    pub sandbox: Sandbox,
    /// The program's own files, with their paths in this folder.
    pub sources: Vec<(PathBuf, String)>,
    /// The name by which the user knows the main source file.
    name: String,
    /// The name of the main source file's copy in this folder, which appears in error messages.
    pub copy_name: String,
    /// The name of the file that contains the search.
    pub search_file_name: String,
    /// The header of the trace, which is set only when the program is built for tracing.
    pub trace_header: String,
    /// What the compiler wrote to standard error, the last time that it ran.
    pub compiler_messages: String,
}

impl BuildFolder {
    pub fn new(plan: &BuildPlan, stop: &StopToken) -> Result<BuildFolder, BuildError> {
        Ok(BuildFolder {
            toolchain: tools::toolchain_for_source(&plan.source)?,
            scratch: ScratchFolder::new()?,
            stop: stop.clone(),
            sandbox: plan.sandbox,
            sources: Vec::new(),
            name: plan.source.name(),
            copy_name: String::new(),
            search_file_name: String::new(),
            trace_header: String::new(),
            compiler_messages: String::new(),
        })
    }

    pub fn path(&self) -> &Path {
        self.scratch.path()
    }

    /// Writes one of the checker's support files, and returns its full path.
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

    /// Prepares a process that may read this folder and the toolchain.
    pub fn process_spec(&self, words: &[OsString]) -> ProcessSpec {
        let mut launch = ProcessSpec {
            command_line: words.to_vec(),
            variables: self.toolchain.variables.clone(),
            readable: self.toolchain.readable.clone(),
            sandbox: self.sandbox,
        };
        launch.readable.push(self.scratch.root().to_owned());
        if let Some(bin) = self.toolchain.program.parent()
            && !process::IS_IN_BROWSER
        {
            launch.set_env_variable("PATH", sandbox::path_variable_starting_with(bin));
        }
        launch
    }

    pub fn compile(&mut self, words: &[OsString]) -> Result<(), BuildError> {
        let streams = Streams::new(&self.scratch, "")?;
        let should_continue = || !self.stop.is_requested();
        let launch = self.process_spec(words);
        let ended =
            process::supervise(&launch, &self.scratch, &streams, TIME_LIMIT, should_continue)?;
        self.compiler_messages = self.scratch.strip_folder_path(&streams.stderr_text());
        match ended.reason {
            ExitReason::Exited(status) if status.success() => Ok(()),
            // A compiler that was killed, or that printed nothing, has not found an error in the
            // program.
            ExitReason::Exited(status) => match self.cause_of_error(&self.compiler_messages) {
                Some(cause) if status.code().is_some() => Err(self.compile_error(cause)),
                _ => Err(BuildError::Setup(msg!(
                    "program.compiler-failed",
                    status = status.to_string()
                ))),
            },
            ExitReason::Stopped => Err(BuildError::interrupted()),
            _ => Err(BuildError::Setup(msg!("program.compiler-limit"))),
        }
    }

    fn compile_error(&self, cause: String) -> BuildError {
        match denial::find_in_output(&cause, self.sandbox) {
            Some(denial) => BuildError::Setup(denial),
            None => BuildError::Compile(msg!("word.plain", text = cause)),
        }
    }

    /// Returns the line of `errors` that says what went wrong, with the user's name for the source
    /// file.
    pub fn cause_of_error(&self, errors: &str) -> Option<String> {
        cause::find(&self.scratch.strip_folder_path(errors), &self.copy_name, &self.name)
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
