//! Builds one sentence for each step, which says what happened and why. An algorithm can override a
//! sentence in its own section of the catalogs, where it can refer to its variables by name.

use super::listing::Listing;
use super::names::{self, BoardNotation};
use super::{Message, NO_BREAK_SPACE, PlaceholderValue, msg, own_or_shared_key};
use nqueens_engine::describe::{
    AccessKind, Call, ElementId, FlowchartStage, RejectionCause, Snapshot, Value,
};
use nqueens_engine::{
    Event, Piece, Puzzle, RejectReasons, RemovableLine, Run, Search, SeekGoal, Square,
};

/// A solution of up to this many characters fits on one line of the narrowest pane, so it is never
/// wrapped.
const MAX_UNWRAPPED_SOLUTION: usize = 19;
/// A sentence that named more attackers than this would not fit under the board.
const MAX_NAMED_ATTACKERS: usize = 3;

/// Describes the current step of a run. `snapshot` must have been taken from the same run.
pub fn describe_step(run: &Run, snapshot: &Snapshot, listing: &Listing, base: usize) -> Message {
    let step =
        StepDescriber { run, snapshot, listing, names: BoardNotation::new(run.search(), base) };
    let message = match snapshot.event {
        None => step.algorithm_message("start").with("level", step.names.describe_level(0)),
        Some(Event::Place(square)) => step.describe_place(square),
        Some(Event::Reject(square, reasons)) => step.describe_reject(square, reasons),
        Some(Event::Solution) => step.describe_solution(),
        Some(Event::Discard) => step.describe_discard(),
        Some(Event::Wipeout(level)) => {
            msg!("step.wipeout", level = step.names.describe_level(level))
        }
        Some(Event::Unplace(_)) => step.describe_unplace(),
    };
    let message = with_common_placeholders(message, snapshot, run.search(), step.names);
    match step.describe_unchecked_attacks() {
        Some(unread) => msg!("word.both", first = message, second = unread),
        None => message,
    }
}

/// Describes the result of a finished run.
pub fn describe_result(run: &Run, base: usize) -> Message {
    let search = run.search();
    let count = run.counters().solutions;
    let key = if run.is_recorded() {
        "end.recorded"
    } else if search.may_report_invalid_boards() {
        "end.claimed"
    } else if count == 0 {
        "end.none"
    } else {
        "end.some"
    };
    msg!(key, task = describe_problem(search, base), count = count)
}

/// Describes the problem that was solved: the board size, the piece and the puzzle.
fn describe_problem(search: &Search, base: usize) -> Message {
    let Puzzle { blocked, fixed } = &search.puzzle;
    let piece = names::piece_name(search);
    let key = if search.piece() == Piece::Rook { "end.rooks" } else { "end.size" };
    let mut task = msg!(key, n = search.n);
    if let Some(&first) = fixed.first() {
        let key = if fixed.len() == 1 { "end.fixed" } else { "end.fixed-several" };
        let square = BoardNotation::new(search, base).describe_square(first);
        task = msg!(key, task = task, piece = piece, square = square, count = fixed.len());
    }
    if blocked.is_empty() { task } else { msg!("end.blocked", task = task, count = blocked.len()) }
}

/// Describes a step in terms of the board alone, for a page that shows neither arrays nor code.
/// Returns `None` if the step's usual sentence already mentions only the board.
pub fn describe_step_without_code(
    search: &Search,
    snapshot: &Snapshot,
    base: usize,
) -> Option<Message> {
    let names = BoardNotation::new(search, base);
    let piece = names::piece_name(search);
    if !search.fills_rows_or_columns_in_turn() {
        return None;
    }
    Some(match (snapshot.event, snapshot.exhausted_level) {
        (None, _) => msg!("plain.start"),
        (Some(Event::Place(square)), _) => {
            msg!("plain.place", piece = piece, square = names.describe_square(square))
        }
        (Some(Event::Reject(square, _)), _)
            if search.first_attack_on(&snapshot.queens, square).is_some() =>
        {
            describe_attackers(search, &snapshot.queens, square, names)
        }
        (Some(Event::Unplace(square)), Some(level)) => {
            msg!(
                "plain.back",
                level = names.describe_level(level.index),
                piece = piece,
                square = names.describe_square(square)
            )
        }
        (Some(Event::Unplace(square)), None) => {
            msg!("plain.unplace", piece = piece, square = names.describe_square(square))
        }
        _ => return None,
    })
}

/// Explains why a goal cannot be reached. `end` is the finished run.
pub fn unreachable_goal_error(end: &Run, goal: SeekGoal) -> Message {
    match goal {
        SeekGoal::Solution(asked) => {
            msg!("error.past-last-solution", asked = asked, count = end.counters().solutions)
        }
        _ => msg!("error.past-last-step", last = end.steps()),
    }
}

/// Names the first few pieces that attack a square, each in the colour of its line of attack.
pub fn name_attackers(
    search: &Search,
    queens: &[Square],
    square: Square,
    names: BoardNotation,
) -> Vec<PlaceholderValue> {
    let name = |&queen: &Square| {
        let line = search.attack_line(queen, square)?;
        let place = PlaceholderValue::on_board_line(line, names.describe_square(queen));
        Some(msg!("square.piece-at", piece = names::piece_name(search), square = place).into())
    };
    queens.iter().filter_map(name).take(MAX_NAMED_ATTACKERS).collect()
}

/// Returns a sentence that says which queens attack a square.
pub fn describe_attackers(
    search: &Search,
    queens: &[Square],
    square: Square,
    names: BoardNotation,
) -> Message {
    let found = name_attackers(search, queens, square, names);
    let key = if found.is_empty() { "square.unattacked" } else { "square.attacked" };
    msg!(key, square = names.describe_square(square), attackers = PlaceholderValue::List(found))
}

/// Adds the placeholder values that any sentence about the search's current state may use.
pub(super) fn with_common_placeholders(
    mut message: Message,
    snapshot: &Snapshot,
    search: &Search,
    names: BoardNotation,
) -> Message {
    message = message.with("piece", names::piece_name(search)).with("n", search.n);
    message = message
        .with("unit", names::board_line_name(search.order.level_line_kind()))
        .with("choice", names::board_line_name(search.order.choice_line_kind()));
    message = message.with("reads", snapshot.accessed_elements(AccessKind::Read).count());
    if let Some(square) = snapshot.focus {
        message = message.with("square", names.describe_square(square));
    }
    for (name, value) in snapshot.state.calls.last().into_iter().flat_map(Call::variables) {
        if let Value::Int(value) = value {
            message = message.with(*name, value.to_string());
        }
    }
    message
}

struct StepDescriber<'a> {
    run: &'a Run,
    snapshot: &'a Snapshot,
    listing: &'a Listing,
    names: BoardNotation,
}

impl StepDescriber<'_> {
    /// Returns the algorithm's own wording of a message, or the shared wording if it has none.
    fn algorithm_message(&self, name: &str) -> Message {
        let section =
            if self.run.is_recorded() { "recorded" } else { self.run.search().algorithm.name() };
        msg!(own_or_shared_key(section, "step", name))
    }

    fn describe_place(&self, square: Square) -> Message {
        let search = self.run.search();
        let has_removed_lines = !search.left_out.is_empty();
        if let Some(clash) = search.first_attack_on(&self.snapshot.queens, square) {
            if has_removed_lines {
                return msg!("step.place-untested", attack = self.names.describe_attack(clash));
            }
            let was_tested =
                self.run.is_recorded() || self.snapshot.has_run_stage(FlowchartStage::Test);
            if was_tested {
                return msg!("step.place-attacked", attack = self.names.describe_attack(clash));
            }
        } else if has_removed_lines && self.written_flags().next().is_none() {
            return msg!("plain.place");
        }
        let deepest_level = self.snapshot.state.levels.last();
        let square_count = deepest_level.map_or(0, |level| level.squares.count_ones() as usize);
        self.algorithm_message(self.snapshot.caption_key.unwrap_or("place"))
            .with("flags", self.element_list(self.written_flags()))
            .with("level", self.names.describe_level(self.names.order.level_and_choice(square).0))
            .with("squares", square_count)
            .with("struck", self.snapshot.eliminated.len())
    }

    /// Describes why a square is rejected. In a program with a bug, a flag can be true although no
    /// queen attacks the square.
    fn describe_reject(&self, square: Square, reasons: RejectReasons) -> Message {
        if reasons == RejectReasons::BLOCKED {
            return msg!("step.reject-blocked");
        }
        let is_real_attack = |cause: &&RejectionCause| {
            cause.queen.is_some_and(|queen| cause.line.joins(queen, square))
        };
        let mut causes: Vec<_> = self.snapshot.causes.iter().filter(is_real_attack).collect();
        let mut message = self.algorithm_message("reject");
        if causes.is_empty() && !self.run.is_recorded() {
            causes = self.snapshot.causes.iter().collect();
            let has_owner = causes.iter().any(|cause| cause.queen.is_some());
            message = msg!(if causes.iter().all(|cause| cause.cell.is_none()) {
                "step.reject-unwritten"
            } else if has_owner {
                "step.reject-other-line"
            } else {
                "step.reject-stale"
            });
        }
        let lines = causes.iter().map(|cause| {
            PlaceholderValue::on_board_line(cause.line, names::board_line_name(cause.line))
        });
        let queens = causes.iter().filter_map(|cause| cause.queen);
        message
            .with("flags", self.element_list(causes.iter().filter_map(|cause| cause.cell)))
            .with("lines", PlaceholderValue::list(lines))
            .with(
                "levels",
                self.names.describe_levels(
                    queens.map(|queen| self.names.order.level_and_choice(queen).0),
                ),
            )
    }

    /// Describes the other attacks on a rejected square, which the safety check never tested
    /// because it stopped at the first attack that it found.
    fn describe_unchecked_attacks(&self) -> Option<Message> {
        let unread = &self.snapshot.unchecked_causes;
        let first_cause = unread.first()?;
        if first_cause.cell.is_some() {
            let flags = self.element_list(unread.iter().filter_map(|cause| cause.cell));
            return Some(msg!("step.unread-flags", flags = flags));
        }
        let lines = unread.iter().map(|cause| {
            PlaceholderValue::on_board_line(cause.line, names::board_line_name(cause.line))
        });
        Some(msg!("step.unread-lines", lines = PlaceholderValue::list(lines)))
    }

    fn describe_solution(&self) -> Message {
        let search = self.run.search();
        let board = self.run.printed_board();
        let message = match search.first_conflict(&board) {
            Some(clash) => msg!("step.false-solution", clash = self.names.describe_conflict(clash)),
            None if board.len() != search.n => msg!("step.short-solution", count = board.len()),
            None => msg!("step.solution"),
        };
        let answer = self.names.format_solution_line(self.run);
        let space = if answer.len() <= MAX_UNWRAPPED_SOLUTION { NO_BREAK_SPACE } else { ' ' };
        message
            .with("number", self.run.counters().solutions)
            .with("board", answer.replace(' ', &space.to_string()))
    }

    fn describe_discard(&self) -> Message {
        let message = self.algorithm_message("discard").with("count", self.snapshot.queens.len());
        match self.run.search().first_conflict(&self.snapshot.queens) {
            Some(clash) => message.with("clash", self.names.describe_conflict(clash)),
            None => message,
        }
    }

    fn describe_unplace(&self) -> Message {
        let is_set = |cell: ElementId| self.snapshot.array(cell.array).is_set(cell.index);
        let without = self.run.search().left_out;
        let message =
            if without.has(RemovableLine::Undo) && without.keeps_line(RemovableLine::Place) {
                msg!("step.unplace-no-undo")
            } else if self.run.is_recorded() || self.written_flags().next().is_none() {
                self.algorithm_message("unplace")
            } else if self.written_flags().any(is_set) {
                msg!("step.unplace-uncleared")
            } else {
                msg!("step.unplace-flags")
            };
        let why = if let Some(level) = self.snapshot.exhausted_level
            && let Some(call) = &self.snapshot.returned_search_call
        {
            msg!(
                "step.back-from-level",
                level = self.names.describe_level(level.index),
                call = self.listing.format_call(call)
            )
        } else if let Some(level) = self.snapshot.wiped_out {
            msg!("step.back-from-wipeout", level = self.names.describe_level(level))
        } else {
            msg!("step.back-from-end")
        };
        message.with("why", why).with("flags", self.element_list(self.written_flags()))
    }

    fn written_flags(&self) -> impl Iterator<Item = ElementId> {
        self.snapshot
            .accessed_elements(AccessKind::Write)
            .filter(|cell| self.snapshot.array(cell.array).flag_line_kind().is_some())
    }

    fn element_list(&self, cells: impl Iterator<Item = ElementId>) -> PlaceholderValue {
        PlaceholderValue::list(
            cells.map(|cell| names::element_name(self.snapshot, cell, self.run.search().n)),
        )
    }
}
