//! Who set a cell, who attacks a square or tried it, and when.

use super::Target;
use super::watchable::Viewpoint;
use nqueens_engine::describe::{ElementId, ElementValue, Snapshot};
use nqueens_engine::provenance::{self, Visit};
use nqueens_engine::{Event, Run, RunDirection, RunPosition, Square, StopCondition};
use nqueens_text::names::{self, BoardNames};
use nqueens_text::{Message, Phrase, msg, sentence};

pub struct Why {
    pub text: Message,
    pub leads_to: Option<Lead>,
}

/// Where Enter goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    To(RunPosition),
    /// The run does not remember the step, so it has to be looked for.
    Until(StopCondition, RunDirection),
}

impl Lead {
    fn last(until: StopCondition) -> Lead {
        Lead::Until(until, RunDirection::Back)
    }
}

impl Why {
    pub fn of(target: &Target, at: Viewpoint, base: usize) -> Why {
        let (run, moment) = (at.run, &at.moment());
        let asker = Asker { run, moment, names: BoardNames::new(run.search(), base) };
        let why = match target {
            Target::Square(square) => asker.square(*square),
            Target::Cell(cell) => match at.subject.last_write(at, *cell) {
                Some((text, spot)) => Why { text, leads_to: spot.map(Lead::To) },
                None => asker.cell(*cell),
            },
            Target::Node(path) => asker.node(path),
            Target::Line(line) if run.search().left_out.has(*line) => {
                Why::plain(msg!("what-if.is-out"))
            }
            Target::Line(_) => Why::plain(msg!("what-if.is-in")),
        };
        Why { text: why.text.with("piece", names::piece_name(run.search())), ..why }
    }

    fn at(step: u64, text: Message) -> Why {
        Why { text: text.with("step", step), leads_to: Some(Lead::To(RunPosition::at(step))) }
    }

    fn plain(text: Message) -> Why {
        Why { text, leads_to: None }
    }

    fn after(self, first: Message, run: &Run) -> Why {
        let second = self.text.with("piece", names::piece_name(run.search()));
        Why { text: msg!("word.both", first = first, second = second), ..self }
    }
}

struct Asker<'a> {
    run: &'a Run,
    moment: &'a Snapshot,
    names: BoardNames,
}

impl Asker<'_> {
    fn square(&self, square: Square) -> Why {
        let (search, queens) = (self.run.search(), &self.moment.queens);
        if queens.contains(&square) {
            return self.placing(square, "why.standing");
        }
        let named = self.names.describe_square(square);
        let attackers = if search.puzzle.blocked.contains(&square) {
            msg!("step.reject-blocked", square = named.clone())
        } else {
            sentence::describe_attackers(search, queens, square, self.names)
        };
        match provenance::find_visit(self.run, self.moment, square) {
            Some(Visit::Placed(subtree)) => {
                // A student's program may not have searched all that lies below.
                let key = match (self.run.is_recorded(), subtree.has_solution) {
                    (false, true) => "why.solved",
                    (false, false) => "why.given-up",
                    (true, true) => "why.came-to-some",
                    (true, false) => "why.came-to-none",
                };
                let end = subtree.removed_at.unwrap_or(self.run.steps() + 1);
                Why::at(subtree.placed_at, msg!(key, square = named, end = end))
            }
            Some(Visit::Rejected(step)) => {
                // The queens of that time: none that came later, and also one who is coming off.
                let mut earlier = self.moment.path();
                earlier.truncate(self.depth_of(square));
                let found = sentence::attacker_coordinates(search, &earlier, square, self.names);
                let key = if !search.is_open(square) {
                    "why.refused-blocked"
                } else if found.is_empty() {
                    "why.refused-unattacked"
                } else {
                    "why.refused"
                };
                Why::at(step, msg!(key, square = named, queens = Phrase::List(found)))
            }
            None => match queens.iter().find(|&&queen| search.attack(queen, square).is_some()) {
                Some(&first) => {
                    self.placing(first, "why.attacked-since").after(attackers, self.run)
                }
                None => Why::plain(attackers),
            },
        }
    }

    fn depth_of(&self, square: Square) -> usize {
        let level = self.run.search().order.locate(square).0;
        let levels = &self.moment.state.levels;
        levels.iter().position(|other| other.index == level).unwrap_or(levels.len())
    }

    /// The sentence `key` about the step that placed a queen who is on the board.
    fn placing(&self, queen: Square, key: &str) -> Why {
        let step = match self.run.queens().iter().position(|&other| other == queen) {
            Some(depth) => self.run.placed_at(depth),
            None => Some(self.run.steps() + 1),
        };
        let square = self.names.describe_square(queen);
        match step {
            Some(step) => Why::at(step, msg!(key, square = square)),
            None => Why {
                text: msg!("why.placed-earlier", square = square),
                leads_to: Some(Lead::last(StopCondition::Queen(queen))),
            },
        }
    }

    fn cell(&self, cell: ElementId) -> Why {
        let (search, array) = (self.run.search(), self.moment.array(cell.array));
        let value = array.elements[cell.index].value();
        let is_in_use = value.is_some_and(|value| value > 0 || !array.holds_bits());
        // Between the lines of a backtrack, she is off the board and her flags are still set.
        let queens = self.run.queens().iter().chain(&self.moment.queens);
        let owner = queens
            .rev()
            .find(|&&queen| array.element_of(queen, search.order, search.n) == Some(cell));
        let is_unmarked = owner.is_some() && !search.left_out.is_empty();
        let why = match owner.filter(|_| is_in_use) {
            Some(&queen) if self.run.tree().is_none() => Why {
                text: msg!("why.set-earlier", square = self.names.describe_square(queen)),
                leads_to: Some(Lead::last(StopCondition::Queen(queen))),
            },
            None if matches!(array.elements[cell.index], ElementValue::Stale(_)) => {
                Why::plain(msg!("why.old"))
            }
            Some(&queen) => self.placing(queen, "why.set"),
            None if is_unmarked => Why::plain(msg!("why.unmarked")),
            None => Why {
                text: msg!(if is_in_use { "why.left-behind" } else { "why.clear" }),
                leads_to: Some(Lead::last(StopCondition::Change(cell))),
            },
        };
        Why { text: why.text.with("cell", names::element_name(self.moment, cell, search.n)), ..why }
    }

    fn node(&self, path: &[Square]) -> Why {
        let Some(&square) = path.last() else { return Why::at(0, msg!("why.root")) };
        let named = self.names.describe_square(square);
        let Some((step, event)) = provenance::find_step_of_node(self.run, path) else {
            return Why::plain(msg!("why.too-far", square = named));
        };
        let key = match (event, step <= self.run.steps()) {
            (Event::Place(_), true) => "why.node-placed",
            (Event::Place(_), false) => "why.node-to-be-placed",
            (_, true) => "why.node-refused",
            (_, false) => "why.node-to-be-refused",
        };
        Why::at(step, msg!(key, square = named))
    }
}
