//! N-Queens backtracking, one step at a time, in the terminal.
//!
//! The product is the `nqueens` binary, and [`main`] is this library's only public item.
//! Each module imports only from those above it in this list:
//!
//! | module | job |
//! | --- | --- |
//! | `engine` | events, the state machines, seeking and counting; no I/O and no clock |
//! | `text` | the catalogs, the sentence for each step, the code listings |
//! | `classroom` | quiz, manual play, lessons, worksheets: rules and readers, no drawing |
//! | `student` | what a student's output, printed steps and trace mean; no I/O |
//! | `app` | the state, the key table, and what each action does; time is an argument |
//! | `drawing` | the board and the tree as shapes, and those shapes as SVG and as pixels |
//! | `ui` | draws the state as a frame of cells and pictures, and changes nothing |
//! | `export` | turns that frame into bytes for a terminal or a file |
//! | `web` | the same app in a browser: addresses, dropped files, buttons |
//! | `runner` | builds, runs and traces a student's source |
//! | `grading` | finds a class's files and students, and gives each student a mark |
//! | `terminal` | set-up and restore, signals, the event loop |
//! | `cli` | the arguments, and a file for each command |
//!
//! All but the last four build for `wasm32-unknown-unknown`.

// What only the command line uses is left over there.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod app;
mod classroom;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod drawing;
mod engine;
mod export;
#[cfg(not(target_family = "wasm"))]
mod grading;
#[cfg(not(target_family = "wasm"))]
mod runner;
mod student;
#[cfg(not(target_family = "wasm"))]
mod terminal;
mod text;
mod ui;
#[cfg(any(target_family = "wasm", test))]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
