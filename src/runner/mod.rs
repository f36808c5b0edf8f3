//! A student's source at work: reading it, building it, running it within limits, and tracing it.
//! Every process, thread and clock that this takes is here.

mod asking;
mod build;
mod cause;
mod error;
mod fixing;
mod folder;
mod follower;
pub mod helping;
mod inspection;
mod languages;
mod plan;
mod probing;
mod process;
mod project;
mod recording;
mod run_folder;
mod running;
mod syntax;
mod task;
mod terms;
#[cfg(test)]
pub mod tests;
pub mod timing;
mod tools;
mod tracing;

pub use asking::Stated;
pub use error::BuildError;
pub use follower::Follower;
pub use inspection::Inspection;
pub use plan::Blueprint;
pub use process::Stop;
pub use task::Task;
pub use terms::Terms;
