//! The pointer selects a target on screen. The user points to ask why, to pick a stop condition, or
//! to leave out a line of code.

use super::keys::Scope;
use super::watchable::Viewpoint;
use super::{Action, Lead, Target, Why};
use crate::classroom::View;
use nqueens_engine::describe::Snapshot;
use nqueens_engine::{RemovableLine, RunDirection, StopCondition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The user clicked a target to ask why. The arrow keys still step through the search.
    Clicked,
    /// The user is asking why, and the arrow keys move the pointer.
    Why,
    /// The user is picking the target of a run-until condition.
    Until(RunDirection),
}

#[derive(Clone)]
pub struct Pointer {
    pub target: Target,
    pub purpose: Purpose,
}

/// The result of an action that the pointer or the run-until menu has handled.
pub enum Choice {
    /// Shows the given pointer, in a view that displays its target.
    Point(Pointer),
    Follow(Lead),
    /// Leaves out the given line of code, or restores the line.
    Switch(RemovableLine),
    Stay,
    Close,
}

impl Pointer {
    /// Handles an action. Returns `None` if the screen should handle the action instead.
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
            Action::Confirm => self.destination(at, base).map_or(Choice::Stay, Choice::Follow),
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

    /// Returns the key scopes that are active, given the scopes of the screen under the pointer.
    pub fn scopes_over(&self, screen_scopes: Vec<Scope>) -> Vec<Scope> {
        if self.is_on_line() {
            return [vec![Scope::Switching], screen_scopes].concat();
        }
        match self.purpose {
            Purpose::Clicked => [vec![Scope::Clicked], screen_scopes].concat(),
            Purpose::Why => vec![Scope::Why, Scope::Pointer],
            Purpose::Until(_) => vec![Scope::Pointer],
        }
    }

    /// Returns a view that shows the pointer's target, preferring the `current` view.
    pub fn view_from(&self, current: View) -> View {
        match self.target {
            Target::Square(_) => current,
            Target::Line(_) if current == View::Main => current,
            Target::Line(_) => View::Code,
            Target::Cell(_) => View::Main,
            Target::Node(_) => View::Tree,
        }
    }

    /// Returns true if the pointer is on an array element that no longer exists.
    pub fn is_lost(&self, snapshot: &Snapshot) -> bool {
        let Target::Cell(cell) = self.target else { return false };
        let mut arrays = snapshot.state.arrays.iter();
        !arrays.any(|array| array.name == cell.array && cell.index < array.elements.len())
    }

    fn destination(&self, at: Viewpoint, base: usize) -> Option<Lead> {
        match (self.purpose, &self.target) {
            (Purpose::Until(direction), &Target::Square(square)) => {
                Some(Lead::Until(StopCondition::Queen(square), direction))
            }
            (Purpose::Until(direction), &Target::Cell(cell)) => {
                Some(Lead::Until(StopCondition::Change(cell), direction))
            }
            (_, target) => Why::of(target, at, base).leads_to,
        }
    }
}
