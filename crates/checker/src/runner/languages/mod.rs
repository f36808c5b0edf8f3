//! Builds and starts programs, with one module for each language.

pub mod files;
pub mod java;
pub mod javascript;
pub mod native;
pub mod python;

use std::ffi::OsString;

use super::build_folder::BuildFolder;
use super::error::BuildError;
use super::plan::{BuildPlan, BuildPurpose};
use crate::analysis::program::Language;

/// Builds the program in `folder`, and returns the command that runs it.
pub fn build(
    plan: &BuildPlan,
    folder: &mut BuildFolder,
    purpose: BuildPurpose,
) -> Result<Vec<OsString>, BuildError> {
    match plan.source.language {
        Some(Language::Python) => python::build(plan, folder, purpose),
        Some(Language::Java) => java::build(plan, folder, purpose),
        Some(Language::C | Language::Cpp) => native::build(plan, folder, purpose),
        Some(Language::JavaScript) => javascript::build(plan, folder, purpose),
        None => {
            let executable = std::path::absolute(&plan.source.path)?;
            folder.toolchain.readable.push(executable.clone());
            Ok(vec![executable.into()])
        }
    }
}
