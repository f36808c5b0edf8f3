//! Finding the queens in a traced program, the search that it makes with them, and its first mistake.

mod exploration;
mod form;
mod guess;
mod holder;
mod indexed;
pub mod mistake;
mod pile;
mod recursion;
mod stale;
mod trials;

pub use exploration::{Exploration, Hints};
pub use form::SearchForm;
