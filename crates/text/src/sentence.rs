//! One sentence for each step: what happened, and why. An algorithm words a step for itself in
//! its own section of the catalogs, and can use its variables there by name.

use super::listing::Listing;
use super::names::{self, Names};
use super::{Message, NO_BREAK, Phrase, msg, own_or_shared};
use nqueens_engine::describe::{Call, Cause, CellId, Moment, Stage, Use, Value};
use nqueens_engine::{Event, Goal, Piece, Puzzle, Reasons, Removable, Run, Search, Square};

/// A solution of up to so many characters goes on one line of the narrowest pane.
const LONGEST_UNBROKEN: usize = 19;

/// `moment` is the run's own.
pub fn describe(run: &Run, moment: &Moment, listing: &Listing, base: usize) -> Message {
    let step = StepTeller { run, moment, listing, names: Names::of(run.search(), base) };
    let said = match moment.event {
        None => step.own("start").with("level", step.names.level(0)),
        Some(Event::Place(square)) => step.place(square),
        Some(Event::Reject(square, reasons)) => step.reject(square, reasons),
        Some(Event::Solution) => step.solution(),
        Some(Event::Discard) => step.discard(),
        Some(Event::Wipeout(level)) => msg!("step.wipeout", level = step.names.level(level)),
        Some(Event::Unplace(_)) => step.unplace(),
    };
    let said = with_values(said, moment, run.search(), step.names);
    match step.unread() {
        Some(unread) => msg!("word.both", first = said, second = unread),
        None => said,
    }
}

/// What a finished run comes to.
pub fn conclude(run: &Run, base: usize) -> Message {
    let (search, count) = (run.search(), run.counters().solutions);
    let key = if run.is_recorded() {
        "end.recorded"
    } else if search.only_claims() {
        "end.claimed"
    } else if count == 0 {
        "end.none"
    } else {
        "end.some"
    };
    let program = msg!(if search.bug.is_some() {
        "end.with-bug"
    } else if search.is_changed() {
        "end.without-lines"
    } else {
        "end.wrong-program"
    });
    msg!(key, task = task(search, base), count = count, program = program)
}

/// What a result holds for: N, the piece, and the puzzle.
fn task(search: &Search, base: usize) -> Message {
    let (Puzzle { blocked, fixed }, piece) = (&search.puzzle, names::piece(search));
    let mut task =
        msg!(if search.piece() == Piece::Rook { "end.rooks" } else { "end.size" }, n = search.n);
    if let Some(&first) = fixed.first() {
        let key = if fixed.len() == 1 { "end.fixed" } else { "end.fixed-several" };
        let square = Names::of(search, base).at(first);
        task = msg!(key, task = task, piece = piece, square = square, count = fixed.len());
    }
    if blocked.is_empty() { task } else { msg!("end.blocked", task = task, count = blocked.len()) }
}

/// A step in terms of the board alone, for a page that shows neither arrays nor code.
/// `None` if its usual sentence speaks of nothing else.
pub fn plain(search: &Search, moment: &Moment, base: usize) -> Option<Message> {
    let (names, piece) = (Names::of(search, base), names::piece(search));
    if !search.has_levels() {
        return None;
    }
    Some(match (moment.event, moment.used_up) {
        (None, _) => msg!("plain.start"),
        (Some(Event::Place(square)), _) => {
            msg!("plain.place", piece = piece, square = names.square(square))
        }
        (Some(Event::Reject(square, _)), _)
            if search.attacker(&moment.queens, square).is_some() =>
        {
            attackers(search, &moment.queens, square, names)
        }
        (Some(Event::Unplace(square)), Some(level)) => {
            msg!(
                "plain.back",
                level = names.level(level.index),
                piece = piece,
                square = names.square(square)
            )
        }
        (Some(Event::Unplace(square)), None) => {
            msg!("plain.unplace", piece = piece, square = names.square(square))
        }
        _ => return None,
    })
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

/// Those of `queens` that attack a square, each in the colour of her line.
pub fn attacking(search: &Search, queens: &[Square], square: Square, names: Names) -> Vec<Phrase> {
    let on_line =
        |&queen: &Square| Some(Phrase::on_line(search.attack(queen, square)?, names.at(queen)));
    queens.iter().filter_map(on_line).collect()
}

/// Who attacks a square.
pub fn attackers(search: &Search, queens: &[Square], square: Square, names: Names) -> Message {
    let found = attacking(search, queens, square, names);
    let key = if found.is_empty() { "square.unattacked" } else { "square.attacked" };
    msg!(
        key,
        square = names.square(square),
        queens = Phrase::List(found),
        piece = names::piece(search)
    )
}

/// Adds the values that any sentence about a moment may use.
pub(super) fn with_values(
    mut said: Message,
    moment: &Moment,
    search: &Search,
    names: Names,
) -> Message {
    said = said.with("piece", names::piece(search)).with("n", search.n);
    said = said.with("reads", moment.cells(Use::Read).count());
    if let Some(square) = moment.focus {
        said = said.with("square", names.square(square));
    }
    for (name, value) in moment.state.calls.iter().rev().take(1).flat_map(Call::variables) {
        if let Value::Int(value) = value {
            said = said.with(*name, value.to_string());
        }
    }
    said
}

struct StepTeller<'a> {
    run: &'a Run,
    moment: &'a Moment,
    listing: &'a Listing,
    names: Names,
}

impl StepTeller<'_> {
    fn own(&self, name: &str) -> Message {
        let section =
            if self.run.is_recorded() { "recorded" } else { self.run.search().algorithm.name() };
        msg!(own_or_shared(section, "step", name))
    }

    fn place(&self, square: Square) -> Message {
        let was_tested = self.run.is_recorded() || self.moment.has_passed(Stage::Test);
        let has_all_lines = self.run.search().without.is_empty();
        match self.run.search().attacker(&self.moment.queens, square) {
            Some(clash) if !has_all_lines => {
                msg!("step.place-unrefused", clash = self.names.clash(clash))
            }
            None if !has_all_lines && self.written_flags().next().is_none() => msg!("plain.place"),
            Some(clash) if was_tested => {
                msg!("step.place-attacked", clash = self.names.clash(clash))
            }
            _ => self
                .own(self.moment.remark.unwrap_or("place"))
                .with("flags", self.cells(self.written_flags()))
                .with("level", self.names.level(self.names.order.locate(square).0))
                .with(
                    "squares",
                    self.moment
                        .state
                        .levels
                        .last()
                        .map_or(0, |level| level.squares.count_ones() as usize),
                )
                .with("struck", self.moment.struck.len()),
        }
    }

    /// With a bug, a flag can be true with no attacker behind it.
    fn reject(&self, square: Square, reasons: Reasons) -> Message {
        if reasons == Reasons::BLOCKED {
            return msg!("step.reject-blocked");
        }
        let is_real =
            |cause: &&Cause| cause.queen.is_some_and(|queen| cause.line.joins(queen, square));
        let mut causes: Vec<_> = self.moment.causes.iter().filter(is_real).collect();
        let mut said = self.own("reject");
        if causes.is_empty() && !self.run.is_recorded() {
            causes = self.moment.causes.iter().collect();
            let has_owner = causes.iter().any(|cause| cause.queen.is_some());
            said = msg!(if causes.iter().all(|cause| cause.cell.is_none()) {
                "step.reject-unwritten"
            } else if has_owner {
                "step.reject-other-line"
            } else {
                "step.reject-stale"
            });
        }
        let lines = causes.iter().map(|cause| Phrase::on_line(cause.line, names::line(cause.line)));
        let queens = causes.iter().filter_map(|cause| cause.queen);
        said.with("flags", self.cells(causes.iter().filter_map(|cause| cause.cell)))
            .with("lines", Phrase::list(lines))
            .with("levels", self.names.levels(queens.map(|queen| self.names.order.locate(queen).0)))
    }

    /// What the test never came to.
    fn unread(&self) -> Option<Message> {
        let unread = &self.moment.unread_causes;
        if unread.first()?.cell.is_some() {
            let flags = self.cells(unread.iter().filter_map(|cause| cause.cell));
            return Some(msg!("step.unread-flags", flags = flags));
        }
        let lines = unread.iter().map(|cause| Phrase::on_line(cause.line, names::line(cause.line)));
        Some(msg!("step.unread-lines", lines = Phrase::list(lines)))
    }

    fn solution(&self) -> Message {
        let (search, board) = (self.run.search(), self.run.answer());
        let said = match search.clash(&board) {
            Some(clash) => msg!("step.false-solution", clash = self.names.clash(clash)),
            None if board.len() != search.n => msg!("step.short-solution", count = board.len()),
            None => msg!("step.solution"),
        };
        let answer = self.names.answer(self.run);
        let space = if answer.len() <= LONGEST_UNBROKEN { NO_BREAK } else { ' ' };
        said.with("number", self.run.counters().solutions)
            .with("board", answer.replace(' ', &space.to_string()))
    }

    fn discard(&self) -> Message {
        let said = self.own("discard").with("count", self.moment.queens.len());
        match self.run.search().clash(&self.moment.queens) {
            Some(clash) => said.with("clash", self.names.clash(clash)),
            None => said,
        }
    }

    fn unplace(&self) -> Message {
        let is_set = |cell: CellId| self.moment.array(cell.array).is_set(cell.index);
        let without = self.run.search().without;
        let said = if without.has(Removable::Undo) && without.keeps(Removable::Place) {
            msg!("step.unplace-no-undo")
        } else if self.run.is_recorded() || self.written_flags().next().is_none() {
            self.own("unplace")
        } else if self.written_flags().any(is_set) {
            msg!("step.unplace-uncleared")
        } else {
            msg!("step.unplace-flags")
        };
        let why = match (self.moment.used_up, &self.moment.left_call) {
            (Some(level), Some(call)) => {
                msg!(
                    "step.back-from-level",
                    level = self.names.level(level.index),
                    call = self.listing.call_name(call)
                )
            }
            _ => match self.moment.wiped_out {
                Some(level) => msg!("step.back-from-wipeout", level = self.names.level(level)),
                None => msg!("step.back-from-end"),
            },
        };
        said.with("why", why).with("flags", self.cells(self.written_flags()))
    }

    fn written_flags(&self) -> impl Iterator<Item = CellId> {
        self.moment
            .cells(Use::Write)
            .filter(|cell| self.moment.array(cell.array).flag_line().is_some())
    }

    fn cells(&self, cells: impl Iterator<Item = CellId>) -> Phrase {
        Phrase::list(cells.map(|cell| names::cell(self.moment, cell, self.run.search().n)))
    }
}
