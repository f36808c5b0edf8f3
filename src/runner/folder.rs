//! The temporary folder in which a program is built, and the commands that come of that.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use super::error::BuildError;
use super::process::{self, Halt, Stop};
use crate::student::program::Source;
use crate::text::{Message, msg};

const TIME_LIMIT: Duration = Duration::from_secs(120);
/// The file that a tracer writes, in the folder of its run.
pub const TRACE: &str = "nqueens-trace";

/// Each is without N, which comes last.
pub struct Commands {
    pub run: Vec<OsString>,
    /// An error says why there is no tracer.
    pub trace: Result<Vec<OsString>, Message>,
}

pub struct Folder {
    temporary: TempDir,
    pub stop: Stop,
    /// The folder that the source is in, where any files that it imports are.
    pub home: PathBuf,
    /// What the user calls the source, and what the tools' messages call its copy.
    name: String,
    pub copy: String,
}

impl Folder {
    pub fn new(source: &Source, stop: &Stop) -> io::Result<Folder> {
        let path = std::path::absolute(&source.path)?;
        Ok(Folder {
            temporary: tempfile::Builder::new().prefix("nqueens-").tempdir()?,
            stop: stop.clone(),
            home: path.parent().unwrap_or(&path).to_owned(),
            name: source.name(),
            copy: String::new(),
        })
    }

    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Returns the whole path.
    pub fn write(&self, name: &str, text: &str) -> io::Result<OsString> {
        let path = self.path().join(name);
        std::fs::write(&path, text)?;
        Ok(path.into())
    }

    pub fn write_copy(&mut self, name: &str, text: &str) -> io::Result<OsString> {
        self.copy = name.to_owned();
        self.write(name, text)
    }

    pub fn compile(&self, words: &[OsString]) -> Result<(), BuildError> {
        let folder = self.path();
        let goes_on = || !self.stop.is_requested();
        match process::supervise(command(words), folder, "", TIME_LIMIT, goes_on)?.0 {
            Halt::Exited(status) if status.success() => Ok(()),
            Halt::Stopped => Err(BuildError::Setup(msg!("program.interrupted"))),
            _ => Err(BuildError::Unbuilt(msg!(
                "word.plain",
                text = self.cause(folder).unwrap_or_default()
            ))),
        }
    }

    /// The line of standard error that says what went wrong, under the source's own name.
    pub fn cause(&self, folder: &Path) -> Option<String> {
        let errors = std::fs::read(folder.join(process::ERRORS)).ok()?;
        let mut errors = String::from_utf8_lossy(&errors).into_owned();
        if !self.copy.is_empty() {
            let whole = self.path().join(&self.copy).display().to_string();
            errors = errors.replace(&whole, &self.copy);
        }
        super::cause::find(&errors, &self.copy, &self.name)
    }

    /// The command for one N, and a new folder to run it in.
    pub fn prepare(&self, words: &[OsString], n: usize) -> io::Result<(Command, TempDir)> {
        let mut command = command(words);
        command.arg(n.to_string());
        Ok((command, tempfile::tempdir_in(self.path())?))
    }
}

fn command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}
