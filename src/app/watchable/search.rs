//! This module implements `Watchable` for a built-in search, so that the user can step through it.

use super::{
    ArraysPaneStyle, Caption, CaptionBadge, MistakeLookup, SubjectKind, Watchable, WatchedPosition,
};
use crate::app::Prefs;
use nqueens_engine::describe::Snapshot;
use nqueens_engine::{
    Event, MAX_STEPS_COMPARED, RemovableLine, Run, RunPosition, Search, first_difference,
};
use nqueens_text::listing::Listing;
use nqueens_text::names::{self, BoardNotation};
use nqueens_text::{Message, line_sentence, msg, sentence};

impl Watchable for Search {
    fn subject_kind(&self) -> SubjectKind {
        SubjectKind::BuiltIn
    }

    fn arrays_pane_style(&self) -> ArraysPaneStyle {
        ArraysPaneStyle::ALGORITHM
    }

    fn initial_run(&self) -> Run {
        Run::new(self)
    }

    fn lines_before_next_step(&self, run: &Run) -> usize {
        run.lines_before_next_step()
    }

    fn snapshot(&self, at: WatchedPosition) -> Snapshot {
        at.run.snapshot_after_lines(at.line)
    }

    fn listing(&self, _: WatchedPosition, prefs: &Prefs) -> Listing {
        Listing::new(self, prefs.code, prefs.lang)
    }

    fn caption(
        &self,
        at: WatchedPosition,
        listing: &Listing,
        base: usize,
        is_plain: bool,
    ) -> Caption {
        let snapshot = at.snapshot();
        if at.by_lines
            && let Some(executed_line) = snapshot.lines.last()
            && let Some(text) = line_sentence::describe_line(self, &snapshot, listing, base)
        {
            // The line that causes the step's event gets the event's badge.
            if snapshot.event_line == snapshot.lines.len() {
                return CaptionBadge::for_event(
                    snapshot.event,
                    self.fills_rows_or_columns_in_turn(),
                )
                .into_caption(text);
            }
            return CaptionBadge::for_line(executed_line.kind).into_caption(text);
        }
        step_caption(at.run, &snapshot, listing, base, is_plain)
    }

    /// Finds the step at which a modified algorithm first differs from the correct algorithm.
    fn find_mistake(&self, base: usize) -> MistakeLookup {
        let Some((step, expected)) = first_difference(self) else {
            return MistakeLookup::Missing(msg!(
                "notice.no-difference",
                steps = MAX_STEPS_COMPARED
            ));
        };
        let square =
            BoardNotation::new(self, base).describe_square(expected.square().unwrap_or_default());
        let key = match expected {
            Event::Place(_) => "notice.should-place",
            Event::Reject(..) => "notice.should-reject",
            Event::Unplace(_) => "notice.should-unplace",
            Event::Solution if self.left_out.has(RemovableLine::Choose) => "notice.should-print",
            Event::Solution | Event::Discard | Event::Wipeout(_) => "notice.should-report",
        };
        MistakeLookup::Found(RunPosition::at_step(step), Some(msg!(key, square = square)))
    }

    fn status_bar_titles(&self) -> Vec<Message> {
        let name = msg!("word.plain", text = self.algorithm.name());
        vec![names::describe_search(self), self.bug.map_or(name, |_| msg!("status.bug-short"))]
    }

    fn command_prefix(&self) -> String {
        format!("nqueens {}", self.n)
    }
}

pub fn step_caption(
    run: &Run,
    snapshot: &Snapshot,
    listing: &Listing,
    base: usize,
    is_plain: bool,
) -> Caption {
    let search = run.search();
    if run.is_finished() {
        return CaptionBadge::Finished.into_caption(sentence::describe_result(run, base));
    }
    let plain =
        if is_plain { sentence::describe_step_without_code(search, snapshot, base) } else { None };
    let text = plain.unwrap_or_else(|| sentence::describe_step(run, snapshot, listing, base));
    if run.last_event() == Some(Event::Solution)
        && search.first_conflict(&run.printed_board()).is_some()
    {
        return CaptionBadge::Wrong.into_caption(text);
    }
    CaptionBadge::for_event(run.last_event(), search.fills_rows_or_columns_in_turn())
        .into_caption(text)
}
