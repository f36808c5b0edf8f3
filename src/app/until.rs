//! The menu of things that the search can run until.

use super::prefs::cycled;
use super::{Action, Player, Prefs};
use crate::engine::describe::LineId;
use crate::engine::{RunDirection, Search, Until};
use crate::text::listing::{Listing, SourceLine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Level,
    /// It returns or, going back, was made.
    Call,
    Line,
    /// These two are then picked with the pointer.
    Queen,
    Change,
}

pub struct UntilMenu {
    pub conditions: Vec<Condition>,
    pub selected: Condition,
    pub direction: RunDirection,
    pub level: usize,
    /// Its number in the listing.
    pub line: usize,
    /// The depth of the innermost call.
    depth: usize,
    /// The number that the digits typed on this row make so far.
    typed: usize,
}

impl UntilMenu {
    pub fn new(player: &Player, prefs: &Prefs) -> UntilMenu {
        let (search, moment) = (player.run().search(), player.moment());
        let mut conditions =
            vec![Condition::Call, Condition::Line, Condition::Queen, Condition::Change];
        if search.has_levels() {
            conditions.insert(0, Condition::Level);
        }
        let running = moment.state.calls.last().map_or(LineId::SEARCH, |call| call.line);
        UntilMenu {
            selected: conditions[0],
            conditions,
            direction: RunDirection::Forwards,
            level: moment.state.levels.len().min(search.n - 1),
            line: Listing::new(search, prefs.code, prefs.lang).number(running),
            depth: moment.state.calls.len().max(1),
            typed: 0,
        }
    }

    pub fn update(&mut self, action: Action, search: &Search, prefs: &Prefs) {
        let listing = Listing::new(search, prefs.code, prefs.lang);
        let lines: Vec<_> = lines_that_run(&listing).map(|line| line.number).collect();
        let typed = std::mem::take(&mut self.typed);
        match (action, self.selected) {
            (Action::TurnRound, _) if self.direction == RunDirection::Back => {
                self.direction = RunDirection::Forwards
            }
            (Action::TurnRound, _) => self.direction = RunDirection::Back,
            (Action::Select(down, 0), _) => {
                self.selected = cycled(&self.conditions, self.selected, down)
            }
            (Action::Select(_, right), Condition::Level) => {
                self.level = cycled(&Vec::from_iter(0..search.n), self.level, right)
            }
            (Action::Select(_, right), Condition::Line) => {
                self.line = cycled(&lines, self.line, right)
            }
            (Action::Digit(digit), selected) => {
                let digit = digit.to_digit(10).unwrap_or(0) as usize;
                let is_level =
                    |number: usize| (prefs.base..prefs.base + search.n).contains(&number);
                // A digit goes on from the one before it, if the two make a number that exists.
                for number in [digit, 10 * typed + digit] {
                    match selected {
                        Condition::Level if is_level(number) => self.level = number - prefs.base,
                        Condition::Line if lines.contains(&number) => self.line = number,
                        _ => {}
                    }
                }
                self.typed = digit;
            }
            _ => {}
        }
    }

    /// `None` if a square or a cell has yet to be picked.
    pub fn until(&self, listing: &Listing) -> Option<Until> {
        match (self.selected, self.direction) {
            (Condition::Level, _) => Some(Until::Level(self.level)),
            (Condition::Call, RunDirection::Forwards) => Some(Until::Return(self.depth)),
            (Condition::Call, RunDirection::Back) => Some(Until::Call(self.depth)),
            (Condition::Line, _) => {
                self.source_line(listing)?.anchor().map(LineId::Anchor).map(Until::Line)
            }
            (Condition::Queen | Condition::Change, _) => None,
        }
    }

    pub fn source_line<'a>(&self, listing: &'a Listing) -> Option<&'a SourceLine> {
        lines_that_run(listing).find(|line| line.number == self.line)
    }
}

fn lines_that_run(listing: &Listing) -> impl Iterator<Item = &SourceLine> {
    listing.excerpt().iter().filter(|line| line.anchor().is_some())
}
