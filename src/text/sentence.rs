//! One sentence for each step: what happened, and why.

use super::names::{self, Names};
use super::{Message, Value, msg};
use crate::engine::algorithms::{Flags, Machine};
use crate::engine::{Algorithm, Event, Goal, Reasons, Run, Search, Square};

pub fn describe(run: &Run, base: usize) -> Message {
    let teller = Teller { run, names: Names::of(run.search(), base) };
    match run.last() {
        None if run.is_recorded() => msg!("step.start-recorded"),
        None if run.search().has_levels() => msg!("step.start", level = teller.names.level(0)),
        None => msg!("step.start-greedy"),
        Some(Event::Place(square)) => teller.place(square),
        Some(Event::Reject(square, reasons)) => teller.reject(square, reasons),
        Some(Event::Solution) => teller.solution(),
        Some(Event::Discard) => teller.discard(),
        Some(Event::Unplace(square)) => teller.unplace(square),
    }
    .with("piece", piece(run.search()))
}

/// What a finished run comes to.
pub fn conclude(run: &Run) -> Message {
    let (search, count) = (run.search(), run.counters().solutions);
    let key = match count {
        _ if search.bug.is_some() || search.algorithm == Algorithm::Greedy => "end.claimed",
        _ if run.is_recorded() => "end.recorded",
        0 => "end.none",
        _ => "end.some",
    };
    msg!(key, n = search.n, count = count)
}

/// Why a goal cannot be reached, given the run at its end.
pub fn past_the_end(end: &Run, goal: Goal) -> Message {
    match goal {
        Goal::Solution(asked) => {
            msg!("error.past-last-solution", asked = asked, count = end.counters().solutions)
        }
        _ => msg!("error.past-last-step", last = end.steps()),
    }
}

/// Who attacks a square.
pub fn attackers(search: &Search, queens: &[Square], square: Square, names: Names) -> Message {
    let on_line =
        |&queen: &Square| Some(Value::on_line(search.attack(queen, square)?, names.pair(queen)));
    let found: Vec<_> = queens.iter().filter_map(on_line).collect();
    let key = if found.is_empty() { "square.unattacked" } else { "square.attacked" };
    msg!(key, square = names.square(square), queens = Value::List(found), piece = piece(search))
}

/// "queen" or "rook".
pub fn piece(search: &Search) -> Message {
    msg!(if search.algorithm == Algorithm::Rooks { "word.rook" } else { "word.queen" })
}

struct Teller<'a> {
    run: &'a Run,
    names: Names,
}

impl Teller<'_> {
    fn place(&self, square: Square) -> Message {
        let attacker = self.run.search().attacker(self.run.queens(), square);
        let said = match (self.run.machine(), attacker) {
            (Machine::Recorded(_), None) => msg!("step.place-recorded"),
            (Machine::Brute(_), _) => msg!("step.place-brute"),
            (Machine::Greedy(greedy), _) if self.run.queens().len() == 1 => {
                msg!("step.place-first", reach = greedy.reach())
            }
            (Machine::Greedy(greedy), None) => msg!("step.place-greedy", reach = greedy.reach()),
            (_, Some(clash)) => msg!("step.place-attacked", clash = self.names.clash(clash)),
            (Machine::Flags(flags), None) => msg!("step.place-flags", flags = cells(flags, square)),
            (Machine::Scan(_), None) => msg!("step.place-scan", reads = self.run.last_reads()),
            (Machine::Bitmask(_), None) => msg!("step.place-bitmask"),
        };
        said.with("square", self.names.square(square))
    }

    fn reject(&self, square: Square, reasons: Reasons) -> Message {
        let lines =
            Value::list(reasons.lines().map(|line| Value::on_line(line, names::line(line))));
        let said = match self.run.machine() {
            _ if reasons == Reasons::BLOCKED => msg!("step.reject-blocked"),
            Machine::Flags(flags) => self.reject_by_flags(flags, square, reasons),
            Machine::Recorded(_) => msg!("step.reject-recorded"),
            Machine::Greedy(greedy) => {
                msg!("step.reject-greedy", reach = greedy.reach(), lines = lines)
            }
            _ => {
                let met =
                    self.run.queens().iter().filter(|queen| {
                        queen.line_to(square).is_some_and(|line| reasons.has(line))
                    });
                msg!(
                    "step.reject-scan",
                    lines = lines,
                    levels = self.levels(met.copied()),
                    reads = self.run.last_reads()
                )
            }
        };
        said.with("square", self.names.square(square))
    }

    /// With a bug, a flag can be true with no queen behind it.
    fn reject_by_flags(&self, flags: &Flags, square: Square, reasons: Reasons) -> Message {
        let cell = |line| names::cell(line, flags.index(line, square));
        let owner = |line| flags.owner(line, flags.index(line, square), self.run.queens());
        let honest: Vec<_> = reasons
            .lines()
            .filter_map(|line| {
                Some((line, owner(line).filter(|&queen| line.joins(queen, square))?))
            })
            .collect();
        if !honest.is_empty() {
            let (cells, queens) = (
                honest.iter().map(|&(line, _)| cell(line)),
                honest.iter().map(|&(_, queen)| queen),
            );
            return msg!(
                "step.reject-flags",
                flags = Value::list(cells),
                levels = self.levels(queens)
            );
        }
        let cells = Value::list(reasons.lines().map(cell));
        match reasons.lines().find_map(owner) {
            Some(queen) => {
                msg!("step.reject-other-line", flags = cells, levels = self.levels([queen]))
            }
            None => msg!("step.reject-stale", flags = cells),
        }
    }

    fn solution(&self) -> Message {
        let said = match self.run.search().clash(&self.run.answer()) {
            Some(clash) => msg!("step.false-solution", clash = self.names.clash(clash)),
            None if self.run.answer().len() != self.run.search().n => {
                msg!("step.short-solution", count = self.run.queens().len())
            }
            None => msg!("step.solution"),
        };
        said.with("number", self.run.counters().solutions)
            .with("board", self.names.answer(self.run))
    }

    fn discard(&self) -> Message {
        match self.run.search().clash(self.run.queens()) {
            Some(clash) if self.run.search().has_levels() => {
                msg!("step.discard-brute", clash = self.names.clash(clash))
            }
            _ => msg!(
                "step.discard-greedy",
                count = self.run.queens().len(),
                n = self.run.search().n
            ),
        }
    }

    fn unplace(&self, square: Square) -> Message {
        let said = match self.run.machine() {
            Machine::Greedy(_) => msg!("step.unplace-greedy"),
            Machine::Recorded(_) => msg!("step.unplace-recorded"),
            Machine::Flags(flags)
                if flags.lines().any(|line| flags.array(line)[flags.index(line, square)]) =>
            {
                msg!("step.unplace-uncleared", flags = cells(flags, square))
            }
            Machine::Flags(flags) => msg!("step.unplace-flags", flags = cells(flags, square)),
            _ => msg!("step.unplace"),
        };
        let why = if self.run.reports_at(square) {
            msg!("step.back-from-end")
        } else {
            msg!(
                "step.back-from-level",
                level = self.names.level(self.names.order.locate(square).0 + 1)
            )
        };
        said.with("why", why).with("square", self.names.square(square))
    }

    fn levels(&self, queens: impl IntoIterator<Item = Square>) -> Message {
        self.names.levels(queens.into_iter().map(|queen| self.names.order.locate(queen).0))
    }
}

fn cells(flags: &Flags, square: Square) -> Value {
    Value::list(flags.lines().map(|line| names::cell(line, flags.index(line, square))))
}
