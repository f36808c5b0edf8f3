//! When a queen was placed, a square tried, or a node of the tree reached.

use super::describe::Moment;
use super::run::Subtree;
use super::{Event, Run, Square, choices};

/// A scout gives up on a node after so many steps, which take a few milliseconds.
const MAX_STEPS: u64 = 500_000;

/// What came of a square, or will.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Refused(u64),
    Placed(Subtree),
}

impl Run {
    /// The step that placed the queen with so many before her.
    pub fn placed_at(&self, depth: usize) -> Option<u64> {
        let choice = self.search().order.locate(*self.queens().get(depth)?).1;
        Some(self.tree()?.subtree(depth, choice)?.placed_at)
    }

    /// What a call that is on the stack, or has just returned, made of a square. `moment` is the
    /// run's own, or one of the lines after it.
    pub fn visit(&self, moment: &Moment, square: Square) -> Option<Visit> {
        let (tree, (index, choice)) = (self.tree()?, self.search().order.locate(square));
        let mut levels = moment.state.levels.iter().chain(&moment.used_up).enumerate();
        let (depth, level) = levels.find(|(_, level)| level.index == index)?;
        if level.tried >> choice & 1 == 0 {
            return None;
        }
        if let Some(subtree) = tree.subtree(depth, choice) {
            return Some(Visit::Placed(subtree));
        }
        // Each refusal is one step, counted from the last queen to come off this level or to open it.
        let mut step = depth.checked_sub(1).map_or(Some(0), |above| self.last_placed_at(above))?;
        for earlier in choices(level.tried).take_while(|&earlier| earlier <= choice) {
            step = tree.subtree(depth, earlier).map_or(Some(step + 1), |below| below.removed_at)?;
        }
        (step <= self.steps()).then_some(Visit::Refused(step))
    }

    /// Like [`Run::placed_at`], but she may have just come off.
    fn last_placed_at(&self, depth: usize) -> Option<u64> {
        let subtrees =
            (0..self.search().n).filter_map(|choice| self.tree()?.subtree(depth, choice));
        subtrees.map(|subtree| subtree.placed_at).max()
    }

    /// The step at which the search comes to the end of `path`, and its event. `None` if that is
    /// too far from any step that the run remembers.
    pub fn reaches(&self, path: &[Square]) -> Option<(u64, Event)> {
        let shared = self.queens().iter().zip(path).take_while(|(a, b)| a == b).count();
        let choice = |depth: usize| Some(self.search().order.locate(*path.get(depth)?).1);
        let beside = choice(shared).and_then(|choice| self.tree()?.subtree(shared, choice));
        let (known, step) = if !self.can_be_scouted() {
            (0, 0)
        } else if let Some(subtree) = beside {
            (shared + 1, subtree.placed_at)
        } else if shared > 0 {
            (shared, self.placed_at(shared - 1)?)
        } else {
            (0, 0)
        };
        let mut scout = self.scout_at(&path[..known])?;
        let start = scout.steps();
        scout.walk_to(path)?;
        Some((step + scout.steps() - start, scout.last()?))
    }

    /// The squares that the search tries below the end of `path`.
    pub fn children(&self, path: &[Square]) -> Vec<Square> {
        let Some(mut scout) = self.scout_at(path) else { return Vec::new() };
        let mut found = Vec::new();
        while let Some(event) = scout.step().filter(|_| scout.queens().len() >= path.len()) {
            match event {
                Event::Reject(square, _) if scout.queens().len() == path.len() => {
                    found.push(square)
                }
                Event::Place(square) if scout.queens().len() == path.len() + 1 => {
                    found.push(square);
                    scout.cut_if_possible();
                }
                _ => {}
            }
        }
        found
    }

    /// A bug may leave flags behind, so that what a subtree holds depends on all before it.
    pub(super) fn can_be_scouted(&self) -> bool {
        self.search().bug.is_none_or(|bug| bug.restores_flags())
    }

    /// A scout that has just placed the last queen of `path`. Its step means nothing.
    fn scout_at(&self, path: &[Square]) -> Option<Run> {
        let mut scout = Run::scout(self.search());
        while scout.queens() != path {
            if let Event::Place(_) = scout.step()?
                && !path.starts_with(scout.queens())
            {
                scout.cut_if_possible();
            }
        }
        Some(scout)
    }

    fn cut_if_possible(&mut self) {
        if self.can_be_scouted() {
            self.cut_subtree();
        }
    }

    fn walk_to(&mut self, path: &[Square]) -> Option<()> {
        let (&last, above) = path.split_last()?;
        for _ in 0..MAX_STEPS {
            match self.last() {
                Some(Event::Place(_)) if self.queens() == path => return Some(()),
                Some(Event::Reject(square, _)) if square == last && self.queens() == above => {
                    return Some(());
                }
                _ => self.step()?,
            };
        }
        None
    }
}
