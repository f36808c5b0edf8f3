//! Classroom activities: the rules of quizzes, manual play, lessons and worksheets, and the parsers
//! for their files. The parsers take decoded text, and report errors with a line number.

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

pub use manual::{Feedback, ManualGame};
pub use part::PaneKind;
pub use question::{Answer, Question, QuestionKind};
pub use quiz::{AnsweredQuestion, KindScore, QUESTION_COUNT, Quiz};
pub use view::View;
