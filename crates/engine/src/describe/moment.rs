//! All that can be shown of a run at one line of its listing.

use strum::{IntoStaticStr, VariantArray};

use super::{Array, Call, CellId, LineId, Name, Variable};
use crate::{BoardLine, Event, Reasons, Square};

/// What a machine holds between two steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// The outermost first.
    pub calls: Vec<Call>,
    /// The levels that are being tried, by depth. They need not be in ascending order.
    pub levels: Vec<Level>,
    pub arrays: Vec<Array>,
    /// What else a student's program has in scope.
    pub variables: Vec<Variable>,
}

/// A state, and what the current step has done so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub state: State,
    /// Oldest first.
    pub queens: Vec<Square>,
    /// The step's event, once it has happened.
    pub event: Option<Event>,
    /// How many lines had been passed when it happened.
    pub event_at: usize,
    /// The square that the step is about.
    pub focus: Option<Square>,
    pub lines: Vec<Passed>,
    pub accesses: Vec<Access>,
    /// Those of the state's variables that have just changed.
    pub changed: Vec<Name>,
    pub checks: Vec<Check>,
    /// Why the test failed.
    pub causes: Vec<Cause>,
    /// What would have failed it too, had the test not stopped at its first hit.
    pub unread_causes: Vec<Cause>,
    /// The last call that returned.
    pub returned: Option<Call>,
    /// The call of the search itself that returned.
    pub left_call: Option<Call>,
    /// The level whose loop came to its end.
    pub used_up: Option<Level>,
    /// The free squares that a placing has struck out, and the level that was left with none.
    pub struck: Vec<Square>,
    pub wiped_out: Option<usize>,
    /// The name of the step's sentence, where the event alone does not tell it.
    pub remark: Option<&'static str>,
}

/// How far a level's loop has come. Each mask has a bit for each square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Level {
    pub index: usize,
    /// The squares that the loop goes over.
    pub squares: u32,
    /// Those that it has come to.
    pub tried: u32,
    /// Those where a queen stood, and has come off again.
    pub searched: u32,
}

/// A line that ran, in the terms of Python's `sys.settrace`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passed {
    pub kind: LineKind,
    pub id: LineId,
    pub function: LineId,
    /// 1 in the search's first call.
    pub depth: usize,
    /// Whether its condition held, or what it returns.
    pub outcome: Option<bool>,
    /// A student's lines have none.
    pub stage: Option<Stage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum LineKind {
    Call,
    Line,
    Return,
}

/// The parts that every backtracking search has: the boxes of its flowchart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Stage {
    Next,
    Test,
    Place,
    Last,
    Descend,
    Report,
    Remove,
    Return,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub cell: CellId,
    pub kind: Use,
    /// The line of the board that the test was looking along.
    pub along: Option<BoardLine>,
    /// How many lines had been passed.
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Read,
    Write,
    /// Its index was worked out, or it was looked at again. This is not counted as a read.
    Point,
}

/// One part of a test that reads more than a cell: a ray, or a pair of queens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// With its values, in the listing's own terms.
    pub text: String,
    pub line: Option<BoardLine>,
    pub hit: bool,
}

/// One reason for which a square was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    pub line: BoardLine,
    /// With a bug, a flag can be set by a queen on another line, or by one who is gone.
    pub queen: Option<Square>,
    pub cell: Option<CellId>,
}

impl Cause {
    /// For each of the `reasons`, the nearest of `queens` on that line.
    pub fn nearest(square: Square, reasons: Reasons, queens: &[Square]) -> Vec<Cause> {
        let cause = |line: BoardLine| {
            let on_line = queens.iter().copied().filter(|&queen| line.joins(queen, square));
            Cause { line, queen: on_line.min_by_key(|queen| queen.distance(square)), cell: None }
        };
        reasons.lines().map(cause).collect()
    }
}

impl Moment {
    pub fn array(&self, name: Name) -> &Array {
        let found = self.state.arrays.iter().find(|array| array.name == name);
        found.expect("a machine uses only the arrays that it describes")
    }

    pub fn flag_arrays(&self) -> impl Iterator<Item = (BoardLine, &Array)> {
        self.state.arrays.iter().filter_map(|array| Some((array.flag_line()?, array)))
    }

    /// The cells that the step has used in one way.
    pub fn cells(&self, kind: Use) -> impl Iterator<Item = CellId> {
        self.accesses.iter().filter(move |access| access.kind == kind).map(|access| access.cell)
    }

    /// The queens, and then the step's square if it has none.
    pub fn path(&self) -> Vec<Square> {
        let beyond = self.focus.filter(|square| !self.queens.contains(square));
        self.queens.iter().copied().chain(beyond).collect()
    }

    pub fn has_passed(&self, stage: Stage) -> bool {
        self.lines.iter().any(|line| line.stage == Some(stage))
    }

    /// The same state, with nothing picked out.
    pub fn at_rest(self) -> Moment {
        let Moment { state, queens, used_up, .. } = self;
        Moment { state, queens, used_up, ..Moment::default() }
    }
}
