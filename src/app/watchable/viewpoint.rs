//! What is asked of a thing that is watched, and the place in it that is on screen.

use strum::VariantArray;

use super::{Flaw, Headline, Lookup, Told};
use crate::app::Prefs;
use crate::classroom::View;
use nqueens_checker::analysis::trace::Extent;
use nqueens_engine::describe::{ElementId, Snapshot};
use nqueens_engine::{Event, Order, Recording, Run, RunPosition, StopCondition};
use nqueens_text::Message;
use nqueens_text::listing::Listing;

pub trait Watchable {
    fn origin(&self) -> Origin;

    /// The board before the first step. Seeking steps on from a copy of it.
    fn start(&self) -> Run;

    /// How many lines can run after a step without completing another.
    fn spare_lines(&self, run: &Run) -> usize;

    fn moment(&self, at: Viewpoint) -> Snapshot;

    /// The source, whose lines the moments name.
    fn listing(&self, at: Viewpoint, prefs: &Prefs) -> Listing;

    /// The sentence. Where the screen `is_plain`, it speaks of the board alone.
    fn tell(&self, at: Viewpoint, listing: &Listing, base: usize, is_plain: bool) -> Told;

    /// Where `x` goes.
    fn find_mistake(&self, base: usize) -> Lookup;

    /// What the top line calls it, the longest first.
    fn titles(&self) -> Vec<Message>;

    /// Returns the start of the command that opens this subject again, up to the scene's flags.
    fn command_prefix(&self) -> String;

    /// Every spot at which something happens, in order. `None` if only stepping on can tell.
    fn spots(&self, _at: Viewpoint, _until: StopCondition) -> Option<Vec<RunPosition>> {
        None
    }

    /// What gave a cell its value, and where. `None` if that follows from the queens.
    fn last_write(
        &self,
        _at: Viewpoint,
        _cell: ElementId,
    ) -> Option<(Message, Option<RunPosition>)> {
        None
    }

    /// The first mistake, if it is here.
    fn flaw(&self, _at: Viewpoint) -> Option<Flaw> {
        None
    }

    /// The verdict.
    fn headline(&self, _at: Viewpoint) -> Option<Headline> {
        None
    }

    /// Says how the arrays' pane should present this subject's data.
    fn data_style(&self) -> DataStyle;

    /// What the arrays' pane says of them.
    fn arrays_note(&self) -> Option<Message> {
        None
    }

    /// The end of what it has printed by now.
    fn output(&self, _at: Viewpoint) -> String {
        String::new()
    }

    /// How much of the run is known.
    fn extent(&self) -> Extent {
        Extent::Complete
    }

    /// Without queens there are no steps, and the lines are counted in their place.
    fn has_steps(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Ours,
    Printed,
    Traced,
}

impl Origin {
    pub fn views(self) -> &'static [View] {
        match self {
            Origin::Ours => View::VARIANTS,
            Origin::Printed => &[View::Main, View::Code, View::Tree, View::Board],
            Origin::Traced => &[View::Main, View::Code, View::Calls, View::Tree, View::Board],
        }
    }

    /// Whether its calls and the lines that run are known.
    pub fn has_lines(self) -> bool {
        self != Origin::Printed
    }
}

/// How the arrays' pane presents the data of a search or a program.
#[derive(Clone, Copy)]
pub struct DataStyle {
    /// Whether the data is a program's own variables. Otherwise the data is the arrays of a built-in
    /// algorithm, which are labelled with the formulas of their indices.
    pub has_own_variables: bool,
    /// Whether the test for a safe square is known, so that the pane can show the test's steps.
    pub has_known_test: bool,
}

impl DataStyle {
    /// The style for the arrays of a built-in algorithm.
    pub const ALGORITHM: DataStyle = DataStyle { has_own_variables: false, has_known_test: true };
}

#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub subject: &'a dyn Watchable,
    pub run: &'a Run,
    /// The lines that have run since the step.
    pub line: usize,
    pub by_lines: bool,
}

impl Viewpoint<'_> {
    pub fn spot(self) -> RunPosition {
        RunPosition { step: self.run.steps(), line: self.line }
    }

    pub fn moment(self) -> Snapshot {
        self.subject.moment(self)
    }

    /// Whether nothing comes after it in what is known of the run.
    pub fn is_at_end(self) -> bool {
        self.run.is_finished()
            && (!self.by_lines || self.line == self.subject.spare_lines(self.run))
    }

    pub fn is_finished(self) -> bool {
        self.is_at_end() && self.subject.extent() != Extent::InProgress
    }
}

/// The steps at which a recording comes to a level, or puts a queen on a square.
pub fn steps_of(recording: &Recording, order: Order, until: StopCondition) -> Vec<RunPosition> {
    let events = &recording.events;
    let happens = |&index: &usize| match (until, events[index]) {
        (StopCondition::Queen(wanted), Event::Place(square)) => square == wanted,
        (StopCondition::Level(level), Event::Place(square) | Event::Reject(square, _)) => {
            let is_first_try = index == 0 || matches!(events[index - 1], Event::Place(_));
            is_first_try && order.locate(square).0 == level
        }
        _ => false,
    };
    (0..events.len()).filter(happens).map(|index| RunPosition::at(index as u64 + 1)).collect()
}
