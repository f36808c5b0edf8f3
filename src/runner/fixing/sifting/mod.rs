//! Runs many edits of one program at one N, with one build for them all. What passes is only a lead.

mod guard;
mod hosted;
mod native;
mod sieve;

pub use sieve::{Sieve, Sifted};
