//! What a class does with a search: the rules of each activity, and the readers of its files.
//! The readers take decoded text, and say what is wrong by its line.

pub mod board_file;
pub mod check;
mod dice;
pub mod lesson;
mod manual;
mod question;
mod quiz;
pub mod replay;
mod view;
pub mod worksheet;

pub use manual::{Manual, Remark};
pub use question::{Answer, Kind, Question};
pub use quiz::Quiz;
pub use view::View;

use crate::text::{Message, msg};

/// `line` counts from 1.
pub fn at_line(line: usize, what: Message) -> Message {
    msg!("error.at-line", line = line, what = what)
}
