//! Finding the queens in a traced program, and the search that it makes with them.

mod exploration;
mod form;
mod guess;
mod indexed;
mod recursion;
mod stack;
mod trials;
mod variable;

pub use exploration::{Exploration, Hints, Trial};
pub use form::SearchForm;
