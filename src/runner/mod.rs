//! A student's source at work: building it, running it within limits, and tracing it. Every process,
//! thread and clock that this takes is here.

mod build;
mod cause;
mod error;
mod folder;
mod follower;
mod inspection;
mod languages;
mod process;
mod running;
pub mod timing;
mod tools;
mod tracing;

pub use build::Build;
pub use error::BuildError;
pub use follower::Follower;
pub use inspection::{Inspection, Task, Terms};
pub use languages::BuildFor;
pub use process::Stop;
pub use running::judge;
pub use tracing::trace;
