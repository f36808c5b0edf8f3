//! Reads a student's source, builds it, runs it in a sandbox, traces it and searches for a fix.
//! [`diagnose`] is the entry point for one program.

mod asking;
mod build;
mod cause;
mod denial;
mod diagnosis;
mod error;
mod fixing;
mod folder;
mod follower;
mod hints;
mod imports;
mod inspection;
mod installation;
mod languages;
mod marks;
mod pipeline;
mod plan;
mod probing;
mod process;
mod project;
mod recording;
mod run_folder;
mod running;
mod sandbox;
mod sandbox_trial;
mod search_evidence;
mod source_features;
pub mod source_file;
mod syntax;
mod task;
mod terms;
#[cfg(test)]
mod tests;
pub mod timing;
mod toolchain_check;
mod tools;
mod tracing;
mod unused_code;

pub use asking::InputOption;
pub(crate) use cause::names_missing_library;
pub use diagnosis::{Diagnosis, Examination, Outcome};
pub use error::BuildError;
pub use follower::FileWatcher;
pub(crate) use imports::is_header;
pub use inspection::BackgroundDiagnosis;
pub use marks::{Mark, Marks};
pub use pipeline::{Cancellation, Event, Purpose, diagnose};
pub(crate) use plan::BuildPlan;
pub use process::{StopToken, temporary_folder};
pub use project::Project;
pub use sandbox::Sandbox;
pub use sandbox_trial::available_sandbox;
pub(crate) use source_features::SourceFeatures;
pub use terms::RunOptions;
