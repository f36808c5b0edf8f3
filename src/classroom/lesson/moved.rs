//! Page numbers that a release accepted, and that are past the end of today's lessons. Commands
//! with them must keep working, so each leads to the page that teaches the same thing.

use super::{BUILT_IN, Course, named};
use nqueens_engine::Algorithm;

/// The place of a built-in lesson, and a page of it from 1. With no `place`, `page` counts through
/// the whole class.
pub fn moved_to(place: Option<usize>, page: usize, course: Course) -> Option<(usize, usize)> {
    if course.algorithm != Algorithm::default() {
        return None;
    }
    let (name, page) = match (place.map(|place| BUILT_IN[place].0), page) {
        (Some("stuck"), 4 | 5) => ("stuck", 3),
        (Some("recursion"), 5) => ("recursion", 3),
        (Some("recursion"), 6 | 7) => ("recursion", 4),
        (Some("diagonals"), 4) => ("eight", 1),
        (Some("eight"), 4) | (None, 26 | 27) => ("eight", 2),
        (Some("eight"), 5) | (None, 28) => ("program", 1),
        (Some("eight"), 6) | (None, 29) => ("program", 2),
        (Some("eight"), 7 | 8) | (None, 30 | 31) => ("eight", 3),
        (None, 32) => ("bugs", 2),
        (None, 33) => ("bugs", 1),
        (Some("bugs"), 3) | (None, 34) => ("program", 3),
        (Some("bugs"), 4) | (None, 35) => ("program", 4),
        (None, 36) => ("recap", 1),
        (None, 37) => ("brute", 4),
        (None, 38) => ("recap", 3),
        _ => return None,
    };
    Some((named(name)?, page))
}
