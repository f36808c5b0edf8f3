//! N-Queens backtracking, one step at a time, in the terminal.
//!
//! This package is the visualizer, and [`main`] is its only public item. It builds on three crates:
//! `nqueens-engine` searches, `nqueens-text` puts that into words, and `nqueens-checker` runs and
//! judges students' programs. Each module here imports only from those above it in this list:
//!
//! | module | job |
//! | --- | --- |
//! | `classroom` | quiz, manual play, lessons, worksheets: rules and readers, no drawing |
//! | `app` | the state, the key table, and what each action does; time is an argument |
//! | `drawing` | the board and the tree as shapes, and those shapes as SVG and as pixels |
//! | `ui` | draws the state as a frame of cells and pictures, and changes nothing |
//! | `export` | turns that frame into bytes for a terminal or a file |
//! | `web` | the same app in a browser: HTML, buttons, addresses, dropped files, the editor |
//! | `terminal` | set-up and restore, signals, the event loop |
//! | `cli` | the arguments, and a file for each command |
//!
//! All but the last two build for `wasm32-unknown-unknown`.

// The WebAssembly build has no command line, so the code that only the command line uses would
// cause warnings there.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod app;
mod classroom;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod drawing;
mod export;
#[cfg(not(target_family = "wasm"))]
mod terminal;
mod ui;
#[cfg(any(target_family = "wasm", test))]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
