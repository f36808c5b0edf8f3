//! Builds, runs, traces, judges and grades a student's program.
//!
//! | module | job |
//! | --- | --- |
//! | [`analysis`] | what an output, printed steps and a trace mean; no I/O, and it builds for WebAssembly |
//! | `runner` | builds, runs and traces one program in a sandbox, and searches for a fix; with the `browser` feature, it runs Python on a web page |
//! | `grading` | finds a class's files and students, and gives each student a mark |

pub mod analysis;
#[cfg(not(target_family = "wasm"))]
pub mod grading;
#[cfg(any(not(target_family = "wasm"), feature = "browser"))]
pub mod runner;
