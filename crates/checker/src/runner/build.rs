//! Building a program in a temporary folder, with the user's own tools.

use std::ffi::OsString;
use std::sync::Arc;

use super::asking::WayIn;
use super::error::BuildError;
use super::folder::Folder;
use super::languages;
use super::plan::{Blueprint, BuildFor};
use super::process::Stop;

/// A program that is ready to run. Its folder goes when it is dropped.
pub struct Build {
    pub plan: Arc<Blueprint>,
    pub(super) way: WayIn,
    pub(super) folder: Folder,
    /// Without N, which comes last.
    pub(super) command: Vec<OsString>,
}

impl Build {
    /// It is given N in the likeliest way, until another is settled on.
    pub fn new(plan: Arc<Blueprint>, purpose: BuildFor, stop: &Stop) -> Result<Build, BuildError> {
        let mut folder = Folder::new(&plan, stop)?;
        let command = languages::build(&plan, &mut folder, purpose)?;
        Ok(Build { way: plan.asking.ways[0].clone(), plan, folder, command })
    }

    pub fn again(&self, purpose: BuildFor) -> Result<Build, BuildError> {
        Ok(Build { way: self.way.clone(), ..Build::new(self.plan.clone(), purpose, self.stop())? })
    }

    pub fn stop(&self) -> &Stop {
        &self.folder.stop
    }
}
