//! Passing over a whole subtree, with every counter as stepping would have left it.

use super::algorithms::Nodes;
use super::count::{Limits, Profile};
use super::{Counters, Event, Goal, Run};

/// Whether a seek may pass over whole subtrees of this run.
pub fn is_allowed(run: &Run) -> bool {
    run.search().nodes() == Nodes::Safe && run.reads().is_none() && !run.is_recorded()
}

/// If a subtree has just been entered, roughly how much it may hold with `goal` not inside it.
pub fn allowance(run: &Run, goal: Goal) -> Option<Limits> {
    let depth = run.queens().len();
    if !matches!(run.last(), Some(Event::Place(_))) || depth == run.search().n {
        return None;
    }
    let (mut nodes, mut solutions) = (u64::MAX, u64::MAX);
    match goal {
        Goal::Step(step) => nodes = (step - run.steps()) / (run.search().tests_in(1, 1)? + 1),
        Goal::Solution(number) => solutions = number - run.counters().solutions - 1,
        Goal::Unplace { depth: fewer_than, .. } if fewer_than < depth => {}
        Goal::Unplace { .. } | Goal::Test(_) => return None,
    }
    Some(Limits { nodes, solutions })
}

/// Passes over the subtree just entered, given the nodes at each depth of it, unless that would
/// pass `goal`. Says whether it did.
pub fn over(run: &mut Run, below: &Profile, goal: Goal) -> bool {
    let (depth, old) = (run.queens().len(), run.counters());
    let (nodes, solutions) = (below.iter().sum::<u64>(), below[run.search().n - 1 - depth]);
    let Some(tests) = run.search().tests_in(1 + nodes - solutions, nodes) else { return false };
    let new = Counters {
        steps: old.steps + tests + nodes + solutions,
        tests: old.tests + tests,
        placed: old.placed + nodes,
        removed: old.removed + nodes,
        solutions: old.solutions + solutions,
    };
    // Two more steps are taken after the subtree.
    let passes_goal = match goal {
        Goal::Step(step) => new.steps + 2 > step,
        Goal::Solution(number) => new.solutions >= number,
        Goal::Test(number) => new.tests >= number,
        Goal::Unplace { .. } => false,
    };
    if !passes_goal {
        run.skip_subtree(new, below);
    }
    !passes_goal
}
