//! How a program asks for N, as far as its source tells.

mod entry;
mod reads;
mod sizes;
mod way;

pub use entry::Driven;
pub use way::{Intake, Stated, WayIn};
