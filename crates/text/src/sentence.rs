//! Builds one sentence for each step, which says what happened and why. An algorithm can override a
//! sentence in its own section of the catalogs, where it can refer to its variables by name.

use super::listing::Listing;
use super::names::{self, Names};
use super::{Message, NO_BREAK, Phrase, msg, own_or_shared};
use nqueens_engine::describe::{Call, Cause, CellId, Moment, Stage, Use, Value};
use nqueens_engine::{Event, Goal, Piece, Puzzle, Reasons, Removable, Run, Search, Square};

/// A solution of up to this many characters fits on one line of the narrowest pane, so it is never
/// wrapped.
const MAX_UNWRAPPED_SOLUTION: usize = 19;

/// Describes the current step of a run. `moment` must have been taken from the same run.
pub fn describe(run: &Run, moment: &Moment, listing: &Listing, base: usize) -> Message {
    let step = StepDescriber { run, moment, listing, names: Names::of(run.search(), base) };
    let message = match moment.event {
        None => step.algorithm_message("start").with("level", step.names.level(0)),
        Some(Event::Place(square)) => step.describe_place(square),
        Some(Event::Reject(square, reasons)) => step.describe_reject(square, reasons),
        Some(Event::Solution) => step.describe_solution(),
        Some(Event::Discard) => step.describe_discard(),
        Some(Event::Wipeout(level)) => msg!("step.wipeout", level = step.names.level(level)),
        Some(Event::Unplace(_)) => step.describe_unplace(),
    };
    let message = with_common_values(message, moment, run.search(), step.names);
    match step.describe_unread_causes() {
        Some(unread) => msg!("word.both", first = message, second = unread),
        None => message,
    }
}

/// Describes the result of a finished run.
pub fn conclude(run: &Run, base: usize) -> Message {
    let search = run.search();
    let count = run.counters().solutions;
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
    msg!(key, task = describe_task(search, base), count = count, program = program)
}

/// Describes the problem that was solved: the board size, the piece and the puzzle.
fn describe_task(search: &Search, base: usize) -> Message {
    let Puzzle { blocked, fixed } = &search.puzzle;
    let piece = names::piece(search);
    let key = if search.piece() == Piece::Rook { "end.rooks" } else { "end.size" };
    let mut task = msg!(key, n = search.n);
    if let Some(&first) = fixed.first() {
        let key = if fixed.len() == 1 { "end.fixed" } else { "end.fixed-several" };
        let square = Names::of(search, base).at(first);
        task = msg!(key, task = task, piece = piece, square = square, count = fixed.len());
    }
    if blocked.is_empty() { task } else { msg!("end.blocked", task = task, count = blocked.len()) }
}

/// Describes a step in terms of the board alone, for a page that shows neither arrays nor code.
/// Returns `None` if the step's usual sentence already mentions only the board.
pub fn plain(search: &Search, moment: &Moment, base: usize) -> Option<Message> {
    let names = Names::of(search, base);
    let piece = names::piece(search);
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

/// Explains why a goal cannot be reached. `end` is the finished run.
pub fn past_the_end(end: &Run, goal: Goal) -> Message {
    match goal {
        Goal::Solution(asked) => {
            msg!("error.past-last-solution", asked = asked, count = end.counters().solutions)
        }
        _ => msg!("error.past-last-step", last = end.steps()),
    }
}

/// Returns the coordinates of the queens that attack a square, each in the colour of its line of
/// attack.
pub fn attacking(search: &Search, queens: &[Square], square: Square, names: Names) -> Vec<Phrase> {
    let on_line =
        |&queen: &Square| Some(Phrase::on_line(search.attack(queen, square)?, names.at(queen)));
    queens.iter().filter_map(on_line).collect()
}

/// Returns a sentence that says which queens attack a square.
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

/// Adds the placeholder values that any sentence about the search's current state may use.
pub(super) fn with_common_values(
    mut message: Message,
    moment: &Moment,
    search: &Search,
    names: Names,
) -> Message {
    message = message.with("piece", names::piece(search)).with("n", search.n);
    message = message.with("reads", moment.cells(Use::Read).count());
    if let Some(square) = moment.focus {
        message = message.with("square", names.square(square));
    }
    for (name, value) in moment.state.calls.last().into_iter().flat_map(Call::variables) {
        if let Value::Int(value) = value {
            message = message.with(*name, value.to_string());
        }
    }
    message
}

struct StepDescriber<'a> {
    run: &'a Run,
    moment: &'a Moment,
    listing: &'a Listing,
    names: Names,
}

impl StepDescriber<'_> {
    /// Returns the algorithm's own wording of a message, or the shared wording if it has none.
    fn algorithm_message(&self, name: &str) -> Message {
        let section =
            if self.run.is_recorded() { "recorded" } else { self.run.search().algorithm.name() };
        msg!(own_or_shared(section, "step", name))
    }

    fn describe_place(&self, square: Square) -> Message {
        let search = self.run.search();
        let has_removed_lines = !search.without.is_empty();
        if let Some(clash) = search.attacker(&self.moment.queens, square) {
            if has_removed_lines {
                return msg!("step.place-unrefused", clash = self.names.clash(clash));
            }
            let was_tested = self.run.is_recorded() || self.moment.has_passed(Stage::Test);
            if was_tested {
                return msg!("step.place-attacked", clash = self.names.clash(clash));
            }
        } else if has_removed_lines && self.written_flags().next().is_none() {
            return msg!("plain.place");
        }
        let deepest_level = self.moment.state.levels.last();
        let square_count = deepest_level.map_or(0, |level| level.squares.count_ones() as usize);
        self.algorithm_message(self.moment.remark.unwrap_or("place"))
            .with("flags", self.element_list(self.written_flags()))
            .with("level", self.names.level(self.names.order.locate(square).0))
            .with("squares", square_count)
            .with("struck", self.moment.struck.len())
    }

    /// Describes why a square is rejected. In a program with a bug, a flag can be true although no
    /// queen attacks the square.
    fn describe_reject(&self, square: Square, reasons: Reasons) -> Message {
        if reasons == Reasons::BLOCKED {
            return msg!("step.reject-blocked");
        }
        let is_real_attack =
            |cause: &&Cause| cause.queen.is_some_and(|queen| cause.line.joins(queen, square));
        let mut causes: Vec<_> = self.moment.causes.iter().filter(is_real_attack).collect();
        let mut message = self.algorithm_message("reject");
        if causes.is_empty() && !self.run.is_recorded() {
            causes = self.moment.causes.iter().collect();
            let has_owner = causes.iter().any(|cause| cause.queen.is_some());
            message = msg!(if causes.iter().all(|cause| cause.cell.is_none()) {
                "step.reject-unwritten"
            } else if has_owner {
                "step.reject-other-line"
            } else {
                "step.reject-stale"
            });
        }
        let lines = causes.iter().map(|cause| Phrase::on_line(cause.line, names::line(cause.line)));
        let queens = causes.iter().filter_map(|cause| cause.queen);
        message
            .with("flags", self.element_list(causes.iter().filter_map(|cause| cause.cell)))
            .with("lines", Phrase::list(lines))
            .with(
                "levels",
                self.names.describe_levels(queens.map(|queen| self.names.order.locate(queen).0)),
            )
    }

    /// Describes the attacks that the safety check did not read, because it had already failed.
    fn describe_unread_causes(&self) -> Option<Message> {
        let unread = &self.moment.unread_causes;
        let first_cause = unread.first()?;
        if first_cause.cell.is_some() {
            let flags = self.element_list(unread.iter().filter_map(|cause| cause.cell));
            return Some(msg!("step.unread-flags", flags = flags));
        }
        let lines = unread.iter().map(|cause| Phrase::on_line(cause.line, names::line(cause.line)));
        Some(msg!("step.unread-lines", lines = Phrase::list(lines)))
    }

    fn describe_solution(&self) -> Message {
        let search = self.run.search();
        let board = self.run.answer();
        let message = match search.clash(&board) {
            Some(clash) => msg!("step.false-solution", clash = self.names.clash(clash)),
            None if board.len() != search.n => msg!("step.short-solution", count = board.len()),
            None => msg!("step.solution"),
        };
        let answer = self.names.answer(self.run);
        let space = if answer.len() <= MAX_UNWRAPPED_SOLUTION { NO_BREAK } else { ' ' };
        message
            .with("number", self.run.counters().solutions)
            .with("board", answer.replace(' ', &space.to_string()))
    }

    fn describe_discard(&self) -> Message {
        let message = self.algorithm_message("discard").with("count", self.moment.queens.len());
        match self.run.search().clash(&self.moment.queens) {
            Some(clash) => message.with("clash", self.names.clash(clash)),
            None => message,
        }
    }

    fn describe_unplace(&self) -> Message {
        let is_set = |cell: CellId| self.moment.array(cell.array).is_set(cell.index);
        let without = self.run.search().without;
        let message = if without.has(Removable::Undo) && without.keeps(Removable::Place) {
            msg!("step.unplace-no-undo")
        } else if self.run.is_recorded() || self.written_flags().next().is_none() {
            self.algorithm_message("unplace")
        } else if self.written_flags().any(is_set) {
            msg!("step.unplace-uncleared")
        } else {
            msg!("step.unplace-flags")
        };
        let why = if let Some(level) = self.moment.used_up
            && let Some(call) = &self.moment.left_call
        {
            msg!(
                "step.back-from-level",
                level = self.names.level(level.index),
                call = self.listing.call_name(call)
            )
        } else if let Some(level) = self.moment.wiped_out {
            msg!("step.back-from-wipeout", level = self.names.level(level))
        } else {
            msg!("step.back-from-end")
        };
        message.with("why", why).with("flags", self.element_list(self.written_flags()))
    }

    fn written_flags(&self) -> impl Iterator<Item = CellId> {
        self.moment
            .cells(Use::Write)
            .filter(|cell| self.moment.array(cell.array).flag_line().is_some())
    }

    fn element_list(&self, cells: impl Iterator<Item = CellId>) -> Phrase {
        Phrase::list(cells.map(|cell| names::cell(self.moment, cell, self.run.search().n)))
    }
}
