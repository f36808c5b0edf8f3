//! The part of the search tree around the current path, found by running a copy of the search.

use super::{Event, Run, Square};

/// The most steps spent on one subtree. This is enough for the whole tree of N=8, and takes a
/// fraction of a millisecond.
const MAX_STEPS: u64 = 20_000;

/// All the nodes of one subtree of the search tree.
pub struct SubtreeOutline {
    /// The depth of the subtree's root, which is the number of queens on the board there.
    pub root_depth: usize,
    /// The nodes in depth-first order, starting with the root.
    pub nodes: Vec<OutlineNode>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OutlineNode {
    /// The node's depth, which is 0 for the root of the whole tree.
    pub depth: usize,
    pub square: Square,
    pub is_rejected: bool,
    pub is_solution: bool,
}

impl SubtreeOutline {
    /// Returns the largest subtree that contains the last node of `path` and its siblings, and is
    /// quick to search. The run's algorithm must have levels.
    pub fn around_path(run: &Run, path: &[Square]) -> Option<SubtreeOutline> {
        let above = if run.has_independent_subtrees() {
            &path[..path.len().saturating_sub(1)]
        } else {
            &[]
        };
        let ancestors = runs_along_path(run.copy_for_exploring(), above)?;
        // Walk up towards the root, and keep the last subtree that is within the step limit.
        ancestors.into_iter().rev().map_while(explore_subtree).last()
    }

    /// Returns the subtree below the last queen of `path`, if it is quick to search.
    pub fn below_path(run: &Run, path: &[Square]) -> Option<SubtreeOutline> {
        if !run.has_independent_subtrees() {
            return None;
        }
        explore_subtree(runs_along_path(run.copy_for_exploring(), path)?.pop()?)
    }

    /// Returns the subtree below the queen that `run` has just placed, if it is quick to search.
    pub fn below_newest_queen(run: &Run) -> Option<SubtreeOutline> {
        explore_subtree(run.clone())
    }
}

/// Returns a copy of the run at the root, and another just after each queen of `path` is placed.
fn runs_along_path(mut scout: Run, path: &[Square]) -> Option<Vec<Run>> {
    let mut scouts = vec![scout.clone()];
    for &queen in path {
        loop {
            match scout.step()? {
                Event::Place(square) if square == queen => break,
                Event::Place(_) => scout.skip_subtree_without_counting(),
                _ => {}
            }
        }
        scouts.push(scout.clone());
    }
    Some(scouts)
}

/// Returns the subtree below the run's newest queen, or `None` if it has too many steps.
fn explore_subtree(mut scout: Run) -> Option<SubtreeOutline> {
    let top = scout.queens().len();
    let first_step = scout.steps();
    let square = scout.queens().last().copied().unwrap_or_default();
    let mut nodes = vec![OutlineNode { depth: top, square, ..OutlineNode::default() }];
    while let Some(event) = scout.step() {
        let depth = scout.queens().len();
        if scout.steps() - first_step > MAX_STEPS {
            return None;
        }
        if depth < top {
            break;
        }
        match event {
            Event::Reject(square, _) => nodes.push(OutlineNode {
                depth: depth + 1,
                square,
                is_rejected: true,
                is_solution: false,
            }),
            Event::Place(square) => {
                nodes.push(OutlineNode { depth, square, ..OutlineNode::default() })
            }
            Event::Solution => nodes.last_mut()?.is_solution = true,
            _ => {}
        }
    }
    Some(SubtreeOutline { root_depth: top, nodes })
}
