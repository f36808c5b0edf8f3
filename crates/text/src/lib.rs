//! This crate builds all the text that the user reads. It does not draw anything.

pub mod amounts;
mod catalog;
pub mod command;
mod decode;
mod fold;
pub mod line_sentence;
pub mod listing;
mod message;
pub mod names;
pub mod sentence;
pub mod starter;
mod wrap;

pub use catalog::{Lang, own_or_shared};
pub use decode::decode;
pub use fold::fold_code;
pub use message::{Message, NO_BREAK, Phrase, at_line, compact, grouped};
pub use wrap::{centred, excerpt, fitted, indent, printable, width, wrap, wrap_plain};
