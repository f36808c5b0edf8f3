//! Builds a program in a temporary folder, with the user's own compiler or interpreter.

use std::ffi::OsString;
use std::sync::Arc;

use super::build_folder::BuildFolder;
use super::error::BuildError;
use super::input::InputMethod;
use super::languages;
use super::plan::{BuildPlan, BuildPurpose};
use super::process::StopToken;

/// A program that is ready to run. Dropping the build removes its folder.
pub struct BuiltProgram {
    pub plan: Arc<BuildPlan>,
    pub(super) input_method: InputMethod,
    pub(super) folder: BuildFolder,
    /// The command line that runs the program. If N is passed as an argument, it is appended later.
    pub(super) command: Vec<OsString>,
}

impl BuiltProgram {
    /// Builds the program. At first the build uses the most likely way of passing N to the program,
    /// which may be replaced by another way later.
    pub fn new(
        plan: Arc<BuildPlan>,
        purpose: BuildPurpose,
        stop: &StopToken,
    ) -> Result<BuiltProgram, BuildError> {
        let mut folder = BuildFolder::new(&plan, stop)?;
        let command = languages::build(&plan, &mut folder, purpose)?;
        Ok(BuiltProgram { input_method: plan.input.methods[0].clone(), plan, folder, command })
    }

    /// Builds the same program for another purpose, keeping its input method.
    pub fn rebuild_for(&self, purpose: BuildPurpose) -> Result<BuiltProgram, BuildError> {
        Ok(BuiltProgram {
            input_method: self.input_method.clone(),
            ..BuiltProgram::new(self.plan.clone(), purpose, self.stop_token())?
        })
    }

    pub fn stop_token(&self) -> &StopToken {
        &self.folder.stop
    }
}
