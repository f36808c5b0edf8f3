//! Grades a class: finds the files, works out whose each one is, runs the programs, and gives each
//! student a mark or the reason why there is none.

mod choice;
mod class;
mod downloads;
mod file_names;
mod gather;
pub mod gradebook;
mod marks;
mod programs;
mod roster;
mod student_result;
mod study;
mod unzip;
mod workers;

pub use class::Class;
pub use gather::QuizResult;
pub use marks::{Mark, Marks};
pub use roster::Student;
pub use student_result::{Homework, StudentResult};
pub use study::Diagnosis;
pub use workers::Event;
