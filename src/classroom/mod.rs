//! What a class does with a search: the rules of each activity, and the readers of its files.
//! The readers take decoded text, and say what is wrong by its line.

pub mod board_file;
pub mod lesson;
mod manual;
mod part;
mod question;
mod quiz;
pub mod quiz_file;
pub mod scene;
mod view;
pub mod worksheet;

pub use manual::{Manual, Remark};
pub use part::Part;
pub use question::{Answer, Question, QuestionKind};
pub use quiz::{Answered, KindScore, Quiz};
pub use view::View;
