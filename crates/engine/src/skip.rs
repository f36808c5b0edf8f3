//! Passing over a whole subtree, with every counter as stepping would have left it.

use super::algorithms::Nodes;
use super::count::{Limits, Profile, Sizer, sum};
use super::{Counters, Event, Goal, MAX_N, Run};

/// No skip goes beyond this step, so that no counter can ever come to the end of its 64 bits.
const FARTHEST: u64 = u64::MAX / 2;

/// What lies below the newest queen.
pub struct Below {
    /// The nodes at each depth.
    profile: Profile,
    solutions: u64,
}

/// Whether a seek may pass over whole subtrees of this run.
pub fn is_allowed(run: &Run) -> bool {
    run.search().can_be_sized() && run.reads().is_none() && !run.is_recorded()
}

/// If a subtree has just been entered, roughly how much it may hold with `goal` not inside it.
fn allowance(run: &Run, goal: Goal) -> Option<Limits> {
    let depth = run.queens().len();
    // A skip ends one step after the `unplace`, and a first queen's may be the last step of all.
    if !matches!(run.last(), Some(Event::Place(_))) || !(2..run.search().n).contains(&depth) {
        return None;
    }
    let (mut nodes, mut solutions) = (u64::MAX, u64::MAX);
    match goal {
        Goal::Step(step) => nodes = (step - run.steps()) / (run.search().tests_in(1, 1)? + 1),
        Goal::Solution(number) => solutions = number - run.counters().solutions - 1,
        Goal::Unplace { depth: fewer_than, .. } if fewer_than < depth => {}
        Goal::Test(number) => nodes = number - run.counters().tests,
        Goal::Unplace { .. } => return None,
    }
    Some(Limits { nodes, solutions })
}

/// Sizes the subtree just entered, unless it is too large or surely holds `goal`.
pub fn below(run: &Run, goal: Goal, sizer: &mut Sizer) -> Option<Below> {
    let (search, depth, allowance) = (run.search(), run.queens().len(), allowance(run, goal)?);
    let last = search.n - 1 - depth;
    let products = |width: &dyn Fn(usize) -> u64| {
        let (mut profile, mut nodes) = ([0; MAX_N], 1u64);
        for level in depth..search.n {
            nodes = nodes.checked_mul(width(level))?;
            profile[level - depth] = nodes;
        }
        Some(profile)
    };
    let profile = match search.nodes() {
        Nodes::Safe => sizer.below(run, allowance)?,
        Nodes::Distinct => products(&|level| (search.n - level) as u64)?,
        Nodes::Every => {
            let open = search.open_squares();
            products(&|level| open[level].count_ones().into())?
        }
        Nodes::Unknown => return None,
    };
    // Where every board is built, the solutions are those of the search that places safe queens.
    let solutions = match search.nodes() {
        Nodes::Every if search.clash(run.queens()).is_some() => 0,
        Nodes::Every => sizer.below(run, allowance)?[last],
        _ => profile[last],
    };
    Some(Below { profile, solutions })
}

/// The counters once the subtree just entered has been searched.
fn counters_after(run: &Run, below: &Below) -> Option<Counters> {
    let (search, old) = (run.search(), run.counters());
    let (nodes, full_boards) =
        (sum(&below.profile)?, below.profile[search.n - 1 - run.queens().len()]);
    let tests = search.tests_in(nodes - full_boards + 1, nodes)?;
    Some(Counters {
        steps: sum(&[old.steps, tests, nodes, full_boards]).filter(|&steps| steps <= FARTHEST)?,
        tests: old.tests + tests,
        placed: old.placed + nodes,
        removed: old.removed + nodes,
        solutions: old.solutions + below.solutions,
    })
}

/// Passes over the subtree just entered, unless that would pass `goal`. Says whether it did.
pub fn over(run: &mut Run, below: &Below, goal: Goal) -> bool {
    let Some(new) = counters_after(run, below) else { return false };
    // Two more steps are taken after the subtree.
    let passes_goal = match goal {
        Goal::Step(step) => new.steps + 2 > step,
        Goal::Solution(number) => new.solutions >= number,
        Goal::Test(number) => new.tests >= number,
        Goal::Unplace { .. } => false,
    };
    if !passes_goal {
        run.skip_subtree(new, &below.profile);
    }
    !passes_goal
}
