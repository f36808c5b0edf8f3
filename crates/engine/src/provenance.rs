//! Finds the step at which a queen was placed, a square was tried, or a tree node was reached.

use super::describe::Snapshot;
use super::stepping::Subtree;
use super::{Event, Run, SeekGoal, Square, set_bit_indices};

/// The search for a node gives up after this many steps, which take a few milliseconds.
const MAX_STEPS: u64 = 500_000;

/// The result of trying a square: the step that rejected it, or the subtree below its queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareOutcome {
    Rejected(u64),
    Placed(Subtree),
}

/// Returns the result of trying `square` in a call that is on the stack or has just returned.
/// `snapshot` must describe the run's current step, or a line of code just after that step.
pub fn find_square_outcome(
    run: &Run,
    snapshot: &Snapshot,
    square: Square,
) -> Option<SquareOutcome> {
    let tree = run.tree()?;
    let (index, choice) = run.search().order.level_and_choice(square);
    let mut levels = snapshot.state.levels.iter().chain(&snapshot.exhausted_level).enumerate();
    let (depth, level) = levels.find(|(_, level)| level.index == index)?;
    if level.tried >> choice & 1 == 0 {
        return None;
    }
    if let Some(subtree) = tree.subtree(depth, choice) {
        return Some(SquareOutcome::Placed(subtree));
    }
    // A student's loop may visit the squares in any order, so the step has to be searched for.
    if run.is_recorded() {
        let path = [snapshot.tree_path().get(..depth)?, &[square]].concat();
        return find_step_of_node(run, &path).map(|(step, _)| SquareOutcome::Rejected(step));
    }
    // Work out the step that rejected the square. Each rejection takes one step, so count forward
    // from the step that last removed a queen from this level, or else from the step that entered
    // the level.
    let mut step = if depth == 0 { 0 } else { last_placement_step(run, depth - 1)? };
    for earlier in set_bit_indices(level.tried).take_while(|&earlier| earlier <= choice) {
        step = match tree.subtree(depth, earlier) {
            Some(subtree) => subtree.removed_at?,
            None => step + 1,
        };
    }
    if step <= run.steps() { Some(SquareOutcome::Rejected(step)) } else { None }
}

/// Like [`Run::placement_step`], but also works for a queen that has just been removed.
fn last_placement_step(run: &Run, depth: usize) -> Option<u64> {
    let subtrees = (0..run.search().n).filter_map(|choice| run.tree()?.subtree(depth, choice));
    subtrees.map(|subtree| subtree.placed_at).max()
}

/// Returns the step at which the search reaches the last node of `path`, and that step's event.
/// Returns `None` if the node is too far from every step that the run remembers.
pub fn find_step_of_node(run: &Run, path: &[Square]) -> Option<(u64, Event)> {
    let shared_depth = run.queens().iter().zip(path).take_while(|(a, b)| a == b).count();
    let choice = |depth: usize| Some(run.search().order.level_and_choice(*path.get(depth)?).1);
    let sibling_subtree =
        choice(shared_depth).and_then(|choice| run.tree()?.subtree(shared_depth, choice));
    let (known_depth, step) = if !run.has_independent_subtrees() {
        (0, 0)
    } else if let Some(subtree) = sibling_subtree {
        (shared_depth + 1, subtree.placed_at)
    } else if shared_depth > 0 {
        (shared_depth, run.placement_step(shared_depth - 1)?)
    } else {
        (0, 0)
    };
    // A student's program may reach the same path twice, and behave differently the second time.
    let mut scout = if run.is_recorded() {
        let mut scout = run.copy_for_exploring();
        scout.advance(SeekGoal::Step(step), u64::MAX);
        scout
    } else {
        run_at_path(run, &path[..known_depth])?
    };
    let start = scout.steps();
    step_to_node(&mut scout, path)?;
    Some((step + scout.steps() - start, scout.last_event()?))
}

/// Returns the squares that the search tries directly below the last node of `path`.
pub fn squares_tried_below(run: &Run, path: &[Square]) -> Vec<Square> {
    events_below(run, path).into_iter().filter_map(Event::square).collect()
}

/// Returns the placements and rejections that make the children of the last node of `path`.
pub fn events_below(run: &Run, path: &[Square]) -> Vec<Event> {
    let Some(mut scout) = run_at_path(run, path) else { return Vec::new() };
    let mut found = Vec::new();
    while let Some(event) = scout.step()
        && scout.queens().len() >= path.len()
    {
        match event {
            Event::Reject(..) if scout.queens().len() == path.len() => found.push(event),
            Event::Place(_) if scout.queens().len() == path.len() + 1 => {
                found.push(event);
                prune_if_possible(&mut scout);
            }
            _ => {}
        }
    }
    found
}

/// Returns a copy of the run that has just placed the last queen of `path`. The copy's step count
/// is meaningless, because subtrees were skipped on the way.
fn run_at_path(run: &Run, path: &[Square]) -> Option<Run> {
    let mut scout = run.copy_for_exploring();
    while scout.queens() != path {
        if let Event::Place(_) = scout.step()?
            && !path.starts_with(scout.queens())
        {
            prune_if_possible(&mut scout);
        }
    }
    Some(scout)
}

fn prune_if_possible(scout: &mut Run) {
    if scout.has_independent_subtrees() {
        scout.skip_subtree_without_counting();
    }
}

/// Steps until the last square of `path` is placed or rejected. Returns `None` if the run ends or
/// the step limit is reached first.
fn step_to_node(scout: &mut Run, path: &[Square]) -> Option<()> {
    let (&last, above) = path.split_last()?;
    for _ in 0..MAX_STEPS {
        match scout.last_event() {
            Some(Event::Place(_)) if scout.queens() == path => return Some(()),
            Some(Event::Reject(square, _)) if square == last && scout.queens() == above => {
                return Some(());
            }
            _ => scout.step()?,
        };
    }
    None
}
