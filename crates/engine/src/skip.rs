//! Skips a whole subtree, leaving every counter as stepping through the subtree would have.

use super::algorithms::TreeKind;
use super::count::{CountLimits, NodesPerLevel, SubtreeSizer, checked_sum};
use super::{Counters, Event, MAX_N, Run, SeekGoal};

/// No skip goes beyond this step, so that no 64-bit counter can overflow.
const MAX_STEP: u64 = u64::MAX / 2;

/// The size of the subtree below the newest queen.
pub struct SubtreeSize {
    /// The number of nodes at each depth of the subtree.
    profile: NodesPerLevel,
    solutions: u64,
}

/// Returns whether a seek may skip whole subtrees of this run.
pub fn can_skip_subtrees(run: &Run) -> bool {
    run.search().can_compute_subtree_sizes() && run.reads().is_none() && !run.is_recorded()
}

/// Returns roughly how large the subtree just entered can be without containing `goal`. Returns
/// `None` if the run is not at the start of a subtree that may be skipped.
fn skippable_size_limits(run: &Run, goal: SeekGoal) -> Option<CountLimits> {
    let depth = run.queens().len();
    // Skipping a subtree also takes the step that removes its queen, and one more step. The removal
    // of the first queen may be the last step of the run, so the first queen's subtree is never
    // skipped.
    if !matches!(run.last_event(), Some(Event::Place(_))) || !(2..run.search().n).contains(&depth) {
        return None;
    }
    let mut nodes = u64::MAX;
    let mut solutions = u64::MAX;
    match goal {
        SeekGoal::Step(step) => {
            nodes = (step - run.steps()) / (run.search().count_tested_squares(1, 1)? + 1)
        }
        SeekGoal::Solution(number) => solutions = number - run.counters().solutions - 1,
        SeekGoal::Unplace { depth: fewer_than, .. } if fewer_than < depth => {}
        SeekGoal::Test(number) => nodes = number - run.counters().tests,
        SeekGoal::Unplace { .. } => return None,
    }
    Some(CountLimits { nodes, solutions })
}

/// Computes the size of the subtree just entered, unless it is too large or must contain `goal`.
pub fn subtree_size(run: &Run, goal: SeekGoal, sizer: &mut SubtreeSizer) -> Option<SubtreeSize> {
    let search = run.search();
    let depth = run.queens().len();
    let limits = skippable_size_limits(run, goal)?;
    let last = search.n - 1 - depth;
    let profile_from_branching = |branching: &dyn Fn(usize) -> u64| {
        let mut profile = [0; MAX_N];
        let mut nodes = 1u64;
        for level in depth..search.n {
            nodes = nodes.checked_mul(branching(level))?;
            profile[level - depth] = nodes;
        }
        Some(profile)
    };
    let profile = match search.tree_kind() {
        TreeKind::Safe => sizer.subtree_nodes_per_level(run, limits)?,
        TreeKind::Distinct => profile_from_branching(&|level| (search.n - level) as u64)?,
        TreeKind::Every => {
            let open = search.allowed_squares_by_level();
            profile_from_branching(&|level| open[level].count_ones().into())?
        }
        TreeKind::Unknown => return None,
    };
    // Brute force builds every board, but finds the same solutions as a search that places only
    // safe queens.
    let solutions = match search.tree_kind() {
        TreeKind::Every if search.first_conflict(run.queens()).is_some() => 0,
        TreeKind::Every => sizer.subtree_nodes_per_level(run, limits)?[last],
        _ => profile[last],
    };
    Some(SubtreeSize { profile, solutions })
}

/// Returns the counters as they will be after the subtree just entered has been searched.
fn counters_after_subtree(run: &Run, size: &SubtreeSize) -> Option<Counters> {
    let search = run.search();
    let old = run.counters();
    let nodes = checked_sum(&size.profile)?;
    let full_boards = size.profile[search.n - 1 - run.queens().len()];
    let tests = search.count_tested_squares(nodes - full_boards + 1, nodes)?;
    let steps = checked_sum(&[old.steps, tests, nodes, full_boards])?;
    if steps > MAX_STEP {
        return None;
    }
    Some(Counters {
        steps,
        tests: old.tests + tests,
        placed: old.placed + nodes,
        removed: old.removed + nodes,
        solutions: old.solutions + size.solutions,
    })
}

/// Skips the subtree just entered, unless that would overshoot `goal`. Returns whether the subtree
/// was skipped.
pub fn try_skip_subtree(run: &mut Run, size: &SubtreeSize, goal: SeekGoal) -> bool {
    let Some(new) = counters_after_subtree(run, size) else { return false };
    // Skipping also takes two steps after the subtree: the removal of its queen, and the next step.
    let overshoots = match goal {
        SeekGoal::Step(step) => new.steps + 2 > step,
        SeekGoal::Solution(number) => new.solutions >= number,
        SeekGoal::Test(number) => new.tests >= number,
        SeekGoal::Unplace { .. } => false,
    };
    if overshoots {
        return false;
    }
    run.skip_subtree(new, &size.profile);
    true
}
