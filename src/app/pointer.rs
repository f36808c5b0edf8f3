//! The pointer, which asks why, picks what the search is to run until, or switches a line off.

use super::keys::Scope;
use super::watchable::Viewpoint;
use super::{Action, Lead, Target, Why};
use crate::classroom::View;
use nqueens_engine::describe::Snapshot;
use nqueens_engine::{RemovableLine, RunDirection, StopCondition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A click asks why, and leaves the keys as they were.
    Clicked,
    /// The arrows move it.
    Why,
    /// It picks what the search is to run until.
    Until(RunDirection),
}

#[derive(Clone)]
pub struct Pointer {
    pub target: Target,
    pub purpose: Purpose,
}

/// What a key comes to, at the pointer or in the menu of things to run until.
pub enum Choice {
    /// Points at this, in a view that shows it.
    Point(Pointer),
    Follow(Lead),
    /// Leaves this line out, or puts it back.
    Switch(RemovableLine),
    Stay,
    Close,
}

impl Pointer {
    /// `None` if the action is for the rest of the screen.
    pub fn update(&self, action: Action, at: Viewpoint, base: usize) -> Option<Choice> {
        let Pointer { target, purpose } = self.clone();
        if let (&Target::Line(line), Action::Confirm) = (&target, action) {
            return Some(Choice::Switch(line));
        }
        let point = |target| Choice::Point(Pointer { target, purpose });
        Some(match action {
            Action::AskWhy if !self.is_on_line() => {
                Choice::Point(Pointer { target, purpose: Purpose::Why })
            }
            Action::Confirm => self.lead(at, base).map_or(Choice::Stay, Choice::Follow),
            Action::Select(down, right) => {
                point(target.moved(at.run, &at.moment(), down, right).unwrap_or(target))
            }
            Action::PointElsewhere => point(target.next_kind(at.run, &at.moment())),
            Action::Escape => Choice::Close,
            _ => return None,
        })
    }

    pub fn is_on_line(&self) -> bool {
        matches!(self.target, Target::Line(_))
    }

    /// The sets of keys that are live, where those of the screen are `under` it.
    pub fn scopes_over(&self, under: Vec<Scope>) -> Vec<Scope> {
        if self.is_on_line() {
            return [vec![Scope::Switching], under].concat();
        }
        match self.purpose {
            Purpose::Clicked => [vec![Scope::Clicked], under].concat(),
            Purpose::Why => vec![Scope::Why, Scope::Pointer],
            Purpose::Until(_) => vec![Scope::Pointer],
        }
    }

    /// A view that shows its target, which is the `current` one if that does.
    pub fn view_from(&self, current: View) -> View {
        match self.target {
            Target::Square(_) => current,
            Target::Line(_) if current == View::Main => current,
            Target::Line(_) => View::Code,
            Target::Cell(_) => View::Main,
            Target::Node(_) => View::Tree,
        }
    }

    /// True if it is on a cell that is no longer there.
    pub fn is_lost(&self, moment: &Snapshot) -> bool {
        let Target::Cell(cell) = self.target else { return false };
        let mut arrays = moment.state.arrays.iter();
        !arrays.any(|array| array.name == cell.array && cell.index < array.elements.len())
    }

    fn lead(&self, at: Viewpoint, base: usize) -> Option<Lead> {
        match (self.purpose, &self.target) {
            (Purpose::Until(way), &Target::Square(square)) => {
                Some(Lead::Until(StopCondition::Queen(square), way))
            }
            (Purpose::Until(way), &Target::Cell(cell)) => {
                Some(Lead::Until(StopCondition::Change(cell), way))
            }
            (_, target) => Why::of(target, at, base).leads_to,
        }
    }
}
