//! How a program asks for N, as far as its source tells.

mod entry;
mod method;
mod reads;
mod sizes;

pub use entry::Driven;
pub use method::{Intake, Stated, WayIn};
