//! The copy of a program that records its own run. Text is only added, and no line break, so every
//! line keeps its number. What the added calls go to is in `assets/tracers`.

mod c_types;
mod copy;
mod dialect;
mod elements;
mod java;
mod javascript;
mod native;
mod roles;
mod walk;

pub use copy::RecordingCopy;
