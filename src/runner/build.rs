//! Building a program in a temporary folder, with the user's own tools.

use super::error::BuildError;
use super::folder::{Commands, Folder};
use super::languages::{self, BuildFor};
use super::process::Stop;
use crate::student::program::Source;
use crate::text::Message;

/// A program that is ready to run. Its folder goes when it is dropped.
pub struct Build {
    pub source: Source,
    pub(super) folder: Folder,
    pub(super) commands: Commands,
}

impl Build {
    pub fn new(source: Source, purpose: BuildFor, stop: &Stop) -> Result<Build, BuildError> {
        let mut folder = Folder::new(&source, stop)?;
        let commands = languages::build(&source, &mut folder, purpose)?;
        Ok(Build { source, folder, commands })
    }

    /// Why its lines cannot be traced, if they cannot.
    pub fn trace_error(&self) -> Option<&Message> {
        self.commands.trace.as_ref().err()
    }

    pub fn stop(&self) -> &Stop {
        &self.folder.stop
    }
}
