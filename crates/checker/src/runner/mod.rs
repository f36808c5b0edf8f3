//! Reads a student's source, builds it, runs it in a sandbox, traces it and searches for a fix.
//! [`diagnose`] is the entry point for one program.

// A browser runs only Python, and leaves out the search for a fix.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod background_diagnosis;
#[cfg(target_family = "wasm")]
mod browser_diagnosis;
mod build;
mod build_folder;
mod cause;
mod denial;
mod diagnosis;
mod error;
mod file_watcher;
#[cfg(not(target_family = "wasm"))]
mod fixing;
mod hints;
mod imports;
mod input;
mod installation;
mod languages;
mod pipeline;
mod plain_run;
mod plan;
mod probing;
mod process;
mod program_runner;
mod project;
mod recording;
mod resemblance;
mod run_folder;
mod run_options;
mod running;
mod sandbox;
mod sandbox_trial;
mod screen_run;
mod search_evidence;
pub mod showing;
mod size_results;
mod source_features;
pub mod source_file;
mod syntax;
#[cfg(test)]
mod tests;
pub mod timing;
mod toolchain_check;
mod tools;
mod tracing;
mod unused_code;

pub use background_diagnosis::BackgroundDiagnosis;
#[cfg(target_family = "wasm")]
pub use browser_diagnosis::{BrowserDiagnosis, NextStep};
pub(crate) use cause::mentions_missing_library;
pub use diagnosis::{Diagnosis, DiagnosisRecord, ExaminedRun, Outcome};
pub use error::BuildError;
pub use file_watcher::FileWatcher;
pub(crate) use imports::is_header;
pub use input::InputOption;
pub use pipeline::{Cancellation, DiagnosisEvent, DiagnosisPurpose, diagnose};
pub use plain_run::{PlainRun, PlainRunOptions};
pub(crate) use plan::BuildPlan;
pub use process::StopToken;
#[cfg(not(target_family = "wasm"))]
pub use process::temporary_folder;
#[cfg(target_family = "wasm")]
pub use process::{ProcessRequest, ProcessResult};
pub use project::Project;
pub use run_options::RunOptions;
pub use sandbox::Sandbox;
pub use sandbox_trial::available_sandbox;
pub use screen_run::RunKind;
pub use size_results::{SizeResult, SizeResults};
pub(crate) use source_features::SourceFeatures;
