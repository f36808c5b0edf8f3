//! Finding the queens in a traced program, and the search that it makes with them.

mod exploration;
mod form;
mod guess;
mod holder;
mod indexed;
mod pile;
mod recursion;
mod trials;

pub use exploration::{Exploration, Hints, Trial};
pub use form::SearchForm;
