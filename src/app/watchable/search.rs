//! One of our own searches, whose machine describes itself.

use super::{Badge, DataStyle, Lookup, Origin, Told, Viewpoint, Watchable};
use crate::app::Prefs;
use nqueens_engine::describe::Snapshot;
use nqueens_engine::{
    Event, MAX_STEPS_COMPARED, RemovableLine, Run, RunPosition, Search, first_difference,
};
use nqueens_text::listing::Listing;
use nqueens_text::names::{self, BoardNames};
use nqueens_text::{Message, line_sentence, msg, sentence};

impl Watchable for Search {
    fn origin(&self) -> Origin {
        Origin::Ours
    }

    fn data_style(&self) -> DataStyle {
        DataStyle::ALGORITHM
    }

    fn start(&self) -> Run {
        Run::new(self)
    }

    fn spare_lines(&self, run: &Run) -> usize {
        run.lines_before_next_step()
    }

    fn moment(&self, at: Viewpoint) -> Snapshot {
        at.run.snapshot_after_lines(at.line)
    }

    fn listing(&self, _: Viewpoint, prefs: &Prefs) -> Listing {
        Listing::new(self, prefs.code, prefs.lang)
    }

    fn tell(&self, at: Viewpoint, listing: &Listing, base: usize, is_plain: bool) -> Told {
        let moment = at.moment();
        if at.by_lines
            && let Some(passed) = moment.lines.last()
            && let Some(text) = line_sentence::describe_line(self, &moment, listing, base)
        {
            // The line on which the step's event happens has that event's word.
            if moment.event_line == moment.lines.len() {
                return Badge::of_event(moment.event, self.has_levels()).says(text);
            }
            return Badge::of_line(passed.kind).says(text);
        }
        tell_step(at.run, &moment, listing, base, is_plain)
    }

    /// Where a changed program first parts from the right one.
    fn find_mistake(&self, base: usize) -> Lookup {
        let Some((step, should)) = first_difference(self) else {
            return Lookup::Missing(msg!("notice.no-difference", steps = MAX_STEPS_COMPARED));
        };
        let square =
            BoardNames::new(self, base).describe_square(should.square().unwrap_or_default());
        let key = match should {
            Event::Place(_) => "notice.should-place",
            Event::Reject(..) => "notice.should-reject",
            Event::Unplace(_) => "notice.should-unplace",
            Event::Solution if self.left_out.has(RemovableLine::Choose) => "notice.should-print",
            Event::Solution | Event::Discard | Event::Wipeout(_) => "notice.should-report",
        };
        Lookup::Found(RunPosition::at(step), Some(msg!(key, square = square)))
    }

    fn titles(&self) -> Vec<Message> {
        let name = msg!("word.plain", text = self.algorithm.name());
        vec![names::describe_search(self), self.bug.map_or(name, |_| msg!("status.bug-short"))]
    }

    fn command_prefix(&self) -> String {
        format!("nqueens {}", self.n)
    }
}

pub fn tell_step(
    run: &Run,
    moment: &Snapshot,
    listing: &Listing,
    base: usize,
    is_plain: bool,
) -> Told {
    let search = run.search();
    if run.is_finished() {
        return Badge::Finished.says(sentence::describe_result(run, base));
    }
    let plain = sentence::describe_board_only(search, moment, base).filter(|_| is_plain);
    let text = plain.unwrap_or_else(|| sentence::describe_step(run, moment, listing, base));
    if run.last_event() == Some(Event::Solution)
        && search.first_conflict(&run.printed_board()).is_some()
    {
        return Badge::Wrong.says(text);
    }
    Badge::of_event(run.last_event(), search.has_levels()).says(text)
}
