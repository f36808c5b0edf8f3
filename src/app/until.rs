//! The menu of things that the search can run until.

use super::cycle::cycled;
use super::watchable::Viewpoint;
use super::{Action, Choice, Lead, Pointer, Prefs, Purpose, Target};
use nqueens_engine::describe::LineId;
use nqueens_engine::{RunDirection, StopCondition};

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
    /// Each line that can run, with its number and its text.
    lines: Vec<(LineId, usize, String)>,
    /// The depth of the innermost call.
    depth: usize,
    /// The number that the digits typed on this row make so far.
    typed: usize,
}

impl UntilMenu {
    pub fn new(at: Viewpoint, prefs: &Prefs) -> UntilMenu {
        let (search, moment, listing) =
            (at.run.search(), at.moment(), at.subject.listing(at, prefs));
        let (has_steps, has_lines) = (at.subject.has_steps(), at.subject.origin().has_lines());
        let offered = [
            (Condition::Level, has_steps && search.has_levels()),
            (Condition::Call, has_lines),
            (Condition::Line, has_lines),
            (Condition::Queen, has_steps),
            (Condition::Change, !moment.state.arrays.is_empty()),
        ];
        let conditions: Vec<_> = offered.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        let lines =
            listing.runnable_lines().map(|(id, line)| (id, line.number, line.text.trim().into()));
        let lines: Vec<_> = lines.collect();
        let running = moment.state.calls.last().map(|call| listing.number(call.line));
        UntilMenu {
            selected: conditions[0],
            conditions,
            direction: RunDirection::Forwards,
            level: moment.state.levels.len().min(search.n - 1),
            line: running.or(lines.first().map(|&(_, number, _)| number)).unwrap_or(1),
            lines,
            depth: moment.state.calls.len().max(1),
            typed: 0,
        }
    }

    pub fn update(&mut self, action: Action, at: Viewpoint, prefs: &Prefs) -> Choice {
        let search = at.run.search();
        let lines: Vec<_> = self.lines.iter().map(|&(_, number, _)| number).collect();
        let typed = std::mem::take(&mut self.typed);
        match (action, self.selected) {
            (Action::Escape, _) => return Choice::Close,
            (Action::Confirm, _) => return self.choose(at).unwrap_or(Choice::Close),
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
            (Action::Select(_, right), Condition::Line) if !lines.is_empty() => {
                self.line = cycled(&lines, self.line, right)
            }
            (Action::Digit(digit), selected) => {
                let digit = digit.to_digit(10).unwrap_or(0) as usize;
                let is_level =
                    |number: usize| (prefs.base..prefs.base + search.n).contains(&number);
                // A digit goes on from those before it, if they make a number that exists.
                let longer = typed.saturating_mul(10).saturating_add(digit);
                for number in [digit, typed % 10 * 10 + digit, longer] {
                    match selected {
                        Condition::Level if is_level(number) => self.level = number - prefs.base,
                        Condition::Line if lines.contains(&number) => self.line = number,
                        _ => {}
                    }
                }
                self.typed = longer;
            }
            _ => {}
        }
        Choice::Stay
    }

    /// A square or a cell has yet to be picked.
    fn choose(&self, at: Viewpoint) -> Option<Choice> {
        let pick =
            |target| Choice::Point(Pointer { target, purpose: Purpose::Until(self.direction) });
        let until = match (self.selected, self.direction) {
            (Condition::Level, _) => StopCondition::Level(self.level),
            (Condition::Call, RunDirection::Forwards) => StopCondition::Return(self.depth),
            (Condition::Call, RunDirection::Back) => StopCondition::Call(self.depth),
            (Condition::Line, _) => StopCondition::Line(self.chosen_line()?.0),
            (Condition::Queen, _) => return Some(pick(Target::square(&at.moment()))),
            (Condition::Change, _) => return Target::cell(at.run, &at.moment()).map(pick),
        };
        Some(Choice::Follow(Lead::Until(until, self.direction)))
    }

    pub fn chosen_line(&self) -> Option<(LineId, &str)> {
        let (id, _, text) = self.lines.iter().find(|(_, number, _)| *number == self.line)?;
        Some((*id, text))
    }
}
