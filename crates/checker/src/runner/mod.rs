//! A student's source at work: reading it, building it, running it within limits, and tracing it.
//! Every process, thread and clock that this takes is here.

mod asking;
mod build;
mod cause;
mod denial;
mod error;
mod fixing;
mod folder;
mod follower;
pub mod helping;
mod imports;
mod inspection;
mod installation;
mod languages;
mod plan;
mod probing;
mod process;
mod project;
mod recording;
mod resemblance;
mod run_folder;
mod running;
mod sandbox;
mod sandbox_trial;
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

pub use asking::Stated;
pub use cause::names_missing_library;
pub use error::BuildError;
pub use follower::Follower;
pub use imports::is_header;
pub use inspection::Inspection;
pub use plan::Blueprint;
pub use process::{Stop, temporary_folder};
pub use project::Project;
pub use resemblance::Resemblance;
pub use sandbox::Sandbox;
pub use sandbox_trial::available_sandbox;
pub use task::Task;
pub use terms::Terms;
