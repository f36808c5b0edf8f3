//! Grades a class: finds the files, works out who owns each file, runs the programs, and gives each
//! student a mark or the reason why there is none.

mod choice;
mod class;
mod class_folder;
mod doubts;
mod downloads;
mod file_kinds;
mod file_names;
mod gather;
pub mod gradebook;
mod programs;
mod roster;
mod student_result;
mod unzip;
mod workers;

pub use class::{ClassSubmissions, Progress};
pub use gather::QuizResult;
pub use roster::Student;
pub use student_result::{Assignment, Homework, StudentResult};
