//! The part of the search tree around the current path, found by running a scout through it.

use super::{Event, Run, Square};

/// Holds the whole tree of N=8, and takes a fraction of a millisecond.
const MAX_STEPS: u64 = 20_000;

/// A subtree, whole.
pub struct Outline {
    /// How many queens stand above its root.
    pub top: usize,
    /// Depth first, the root first.
    pub nodes: Vec<OutlineNode>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OutlineNode {
    /// 0 for the root of the whole tree.
    pub depth: usize,
    pub square: Square,
    pub is_refused: bool,
    pub is_solution: bool,
}

impl Outline {
    /// The largest subtree that holds the end of `path` and its siblings, if any is quick to
    /// search. The run must have levels.
    pub fn around(run: &Run, path: &[Square]) -> Option<Outline> {
        let above = if run.can_be_scouted() { &path[..path.len().saturating_sub(1)] } else { &[] };
        descend(run.scout(), above)?.into_iter().rev().map_while(explore).last()
    }

    /// What lies below the queen that a run has just placed, if that is quick to search.
    pub fn below(run: &Run) -> Option<Outline> {
        explore(run.clone())
    }
}

/// A scout at the root, and one just after the placing of each queen of `path`.
fn descend(mut scout: Run, path: &[Square]) -> Option<Vec<Run>> {
    let mut scouts = vec![scout.clone()];
    for &queen in path {
        loop {
            match scout.step()? {
                Event::Place(square) if square == queen => break,
                Event::Place(_) => scout.cut_subtree(),
                _ => {}
            }
        }
        scouts.push(scout.clone());
    }
    Some(scouts)
}

/// All below the scout's newest queen, unless that takes too long.
fn explore(mut scout: Run) -> Option<Outline> {
    let (top, first_step) = (scout.queens().len(), scout.steps());
    let square = scout.queens().last().copied().unwrap_or_default();
    let mut nodes = vec![OutlineNode { depth: top, square, ..OutlineNode::default() }];
    while let Some(event) = scout.step() {
        let depth = scout.queens().len();
        if scout.steps() - first_step > MAX_STEPS {
            return None;
        } else if depth < top {
            break;
        }
        match event {
            Event::Reject(square, _) => nodes.push(OutlineNode {
                depth: depth + 1,
                square,
                is_refused: true,
                is_solution: false,
            }),
            Event::Place(square) => {
                nodes.push(OutlineNode { depth, square, ..OutlineNode::default() })
            }
            Event::Solution => nodes.last_mut()?.is_solution = true,
            _ => {}
        }
    }
    Some(Outline { top, nodes })
}
