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

pub use catalog::{Lang, own_or_shared_key};
pub use decode::decode_text;
pub use fold::wrap_code;
pub use message::{
    Message, MessageFragment, NO_BREAK_SPACE, PlaceholderValue, error_at_line, format_compact,
    format_with_commas, split_at_backticks,
};
pub use wrap::{
    display_width, excerpt, indent_width, pad_to_centre, to_printable, truncate_to_width,
    wrap_plain, wrap_tagged,
};
