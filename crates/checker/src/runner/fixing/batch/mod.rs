//! Runs many edits of one program at one N, with one build for them all. What passes is only a lead.

mod guard;
mod hosted;
mod native;
mod runner;

pub use runner::{Sieve, Sifted};

use super::candidate::Candidate;
use crate::analysis::program::Language;
use runner::Hear;

pub fn sift(sieve: &Sieve, all: &[Candidate], hear: Hear) {
    let (project, language) = (&sieve.plan.project, sieve.syntax.language);
    let is_plain =
        project.files.len() == 1 || (project.watched == 0 && language == Language::Python);
    let heard = match language {
        _ if !is_plain || all.is_empty() || sieve.stop.is_requested() => Some(0),
        Language::C | Language::Cpp => native::sift(sieve, all, hear),
        _ => hosted::sift(sieve, all, hear),
    };
    let mut rest = heard.unwrap_or(all.len())..all.len();
    rest.all(|index| !sieve.stop.is_requested() && hear(index, Sifted::Untried));
}
