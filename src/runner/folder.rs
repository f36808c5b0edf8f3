//! The temporary folder in which a program is built.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use super::error::BuildError;
use super::process::{self, Halt, Stop};
use crate::student::program::Source;
use crate::text::msg;

const TIME_LIMIT: Duration = Duration::from_secs(120);

pub struct Folder {
    temporary: TempDir,
    pub stop: Stop,
    /// The folder that the source is in, where any files that it imports are.
    pub home: PathBuf,
    /// What the user calls the source, and what the tools' messages call its copy.
    name: String,
    pub copy: String,
    /// The file that holds the search, and in a copy that records, the start of its trace.
    pub watched: String,
    pub legend: String,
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
            watched: String::new(),
            legend: String::new(),
        })
    }

    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Returns the whole path.
    pub fn write(&self, name: &str, text: &str) -> io::Result<OsString> {
        let path = self.path().join(name);
        path.parent().map(std::fs::create_dir_all).transpose()?;
        std::fs::write(&path, text)?;
        Ok(path.into())
    }

    pub fn compile(&self, words: &[OsString]) -> Result<(), BuildError> {
        let folder = self.path();
        let goes_on = || !self.stop.is_requested();
        match process::supervise(command(words), folder, "", TIME_LIMIT, goes_on)?.halt {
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
        super::cause::find(&self.complaints(folder), &self.copy, &self.name)
    }

    /// All that was written to standard error in a folder.
    pub fn complaints(&self, folder: &Path) -> String {
        let errors = std::fs::read(folder.join(process::ERRORS)).unwrap_or_default();
        String::from_utf8_lossy(&errors).replace(&self.path().join("").display().to_string(), "")
    }
}

pub fn command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}
