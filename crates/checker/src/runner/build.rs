//! Builds a program in a temporary folder, with the user's own compiler or interpreter.

use std::ffi::OsString;
use std::sync::Arc;

use super::asking::WayIn;
use super::error::BuildError;
use super::folder::Folder;
use super::languages;
use super::plan::{Blueprint, BuildFor};
use super::process::Stop;

/// A program that is ready to run. Dropping the build removes its folder.
pub struct Build {
    pub plan: Arc<Blueprint>,
    pub(super) way: WayIn,
    pub(super) folder: Folder,
    /// The command line that runs the program. If N is passed as an argument, it is appended later.
    pub(super) command: Vec<OsString>,
}

impl Build {
    /// Builds the program. The build starts with the most likely input method, which may be
    /// replaced later.
    pub fn new(plan: Arc<Blueprint>, purpose: BuildFor, stop: &Stop) -> Result<Build, BuildError> {
        let mut folder = Folder::new(&plan, stop)?;
        let command = languages::build(&plan, &mut folder, purpose)?;
        Ok(Build { way: plan.asking.ways[0].clone(), plan, folder, command })
    }

    /// Builds the same program for another purpose, keeping its input method.
    pub fn again(&self, purpose: BuildFor) -> Result<Build, BuildError> {
        Ok(Build { way: self.way.clone(), ..Build::new(self.plan.clone(), purpose, self.stop())? })
    }

    pub fn stop(&self) -> &Stop {
        &self.folder.stop
    }
}
