//! When a queen was placed, a square tried, or a node of the tree reached.

use super::describe::Moment;
use super::stepping::Subtree;
use super::{Event, Goal, Run, Square, choices};

/// A scout gives up on a node after so many steps, which take a few milliseconds.
const MAX_STEPS: u64 = 500_000;

/// What came of a square, or will.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Refused(u64),
    Placed(Subtree),
}

/// What a call that is on the stack, or has just returned, made of a square. `moment` is the
/// run's own, or one of the lines after it.
pub fn visit(run: &Run, moment: &Moment, square: Square) -> Option<Visit> {
    let (tree, (index, choice)) = (run.tree()?, run.search().order.locate(square));
    let mut levels = moment.state.levels.iter().chain(&moment.used_up).enumerate();
    let (depth, level) = levels.find(|(_, level)| level.index == index)?;
    if level.tried >> choice & 1 == 0 {
        return None;
    }
    if let Some(subtree) = tree.subtree(depth, choice) {
        return Some(Visit::Placed(subtree));
    }
    // A student's loop may take its squares in any order.
    if run.is_recorded() {
        let path = [moment.path().get(..depth)?, &[square]].concat();
        return reaches(run, &path).map(|(step, _)| Visit::Refused(step));
    }
    // Each refusal is one step, counted from the last queen to come off this level or to open it.
    let mut step = depth.checked_sub(1).map_or(Some(0), |above| last_placed_at(run, above))?;
    for earlier in choices(level.tried).take_while(|&earlier| earlier <= choice) {
        step = tree.subtree(depth, earlier).map_or(Some(step + 1), |below| below.removed_at)?;
    }
    (step <= run.steps()).then_some(Visit::Refused(step))
}

/// Like [`Run::placed_at`], but she may have just come off.
fn last_placed_at(run: &Run, depth: usize) -> Option<u64> {
    let subtrees = (0..run.search().n).filter_map(|choice| run.tree()?.subtree(depth, choice));
    subtrees.map(|subtree| subtree.placed_at).max()
}

/// The step at which the search comes to the end of `path`, and its event. `None` if that is
/// too far from any step that the run remembers.
pub fn reaches(run: &Run, path: &[Square]) -> Option<(u64, Event)> {
    let shared = run.queens().iter().zip(path).take_while(|(a, b)| a == b).count();
    let choice = |depth: usize| Some(run.search().order.locate(*path.get(depth)?).1);
    let beside = choice(shared).and_then(|choice| run.tree()?.subtree(shared, choice));
    let (known, step) = if !run.can_be_scouted() {
        (0, 0)
    } else if let Some(subtree) = beside {
        (shared + 1, subtree.placed_at)
    } else if shared > 0 {
        (shared, run.placed_at(shared - 1)?)
    } else {
        (0, 0)
    };
    // A student's program may come to one path twice, and do something else the second time.
    let mut scout = if run.is_recorded() { run.scout() } else { scout_at(run, &path[..known])? };
    if run.is_recorded() {
        scout.advance(Goal::Step(step), u64::MAX);
    }
    let start = scout.steps();
    walk(&mut scout, path)?;
    Some((step + scout.steps() - start, scout.last()?))
}

/// The squares that the search tries below the end of `path`.
pub fn children(run: &Run, path: &[Square]) -> Vec<Square> {
    let Some(mut scout) = scout_at(run, path) else { return Vec::new() };
    let mut found = Vec::new();
    while let Some(event) = scout.step().filter(|_| scout.queens().len() >= path.len()) {
        match event {
            Event::Reject(square, _) if scout.queens().len() == path.len() => found.push(square),
            Event::Place(square) if scout.queens().len() == path.len() + 1 => {
                found.push(square);
                cut_if_possible(&mut scout);
            }
            _ => {}
        }
    }
    found
}

/// A scout that has just placed the last queen of `path`. Its step means nothing.
fn scout_at(run: &Run, path: &[Square]) -> Option<Run> {
    let mut scout = run.scout();
    while scout.queens() != path {
        if let Event::Place(_) = scout.step()?
            && !path.starts_with(scout.queens())
        {
            cut_if_possible(&mut scout);
        }
    }
    Some(scout)
}

fn cut_if_possible(scout: &mut Run) {
    if scout.can_be_scouted() {
        scout.cut_subtree();
    }
}

fn walk(scout: &mut Run, path: &[Square]) -> Option<()> {
    let (&last, above) = path.split_last()?;
    for _ in 0..MAX_STEPS {
        match scout.last() {
            Some(Event::Place(_)) if scout.queens() == path => return Some(()),
            Some(Event::Reject(square, _)) if square == last && scout.queens() == above => {
                return Some(());
            }
            _ => scout.step()?,
        };
    }
    None
}
