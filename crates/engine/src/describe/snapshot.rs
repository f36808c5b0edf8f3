//! A snapshot of everything that can be shown about a run at one line of its code.

use strum::{IntoStaticStr, VariantArray};

use super::{ArraySnapshot, Call, ElementId, InlineIdentifier, LineId, Variable};
use crate::{BoardLine, Event, RejectReasons, Square};

/// The call stack and data of a machine between two steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MachineState {
    /// The call stack, outermost call first.
    pub calls: Vec<Call>,
    /// The progress of each row or column whose loop is running, outermost call first. An algorithm
    /// may fill the rows or columns in any order.
    pub levels: Vec<LevelProgress>,
    pub arrays: Vec<ArraySnapshot>,
    /// The other variables that are in scope in a student's program.
    pub variables: Vec<Variable>,
}

/// A machine's state, together with what the current step has done so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub state: MachineState,
    /// The queens on the board, oldest first.
    pub queens: Vec<Square>,
    /// The step's event, once it has happened.
    pub event: Option<Event>,
    /// The number of code lines that had run in this step when its event happened.
    pub event_line: usize,
    /// The square that the step acts on.
    pub focus: Option<Square>,
    pub lines: Vec<ExecutedLine>,
    pub accesses: Vec<ArrayElementAccess>,
    /// The names of the state's variables that have just changed.
    pub changed: Vec<InlineIdentifier>,
    pub checks: Vec<AttackCheck>,
    /// The reasons why the square was rejected.
    pub causes: Vec<RejectionCause>,
    /// The other reasons that would have rejected the square if the test had not stopped at the
    /// first.
    pub unchecked_causes: Vec<RejectionCause>,
    /// The most recent call that returned during this step.
    pub returned: Option<Call>,
    /// The call of the search function itself that returned during this step.
    pub returned_search_call: Option<Call>,
    /// The level whose loop ran out of squares during this step.
    pub exhausted_level: Option<LevelProgress>,
    /// `eliminated` holds the free squares that forward checking removed in this step, and
    /// `wiped_out` is the level that was left without a free square, if any.
    pub eliminated: Vec<Square>,
    pub wiped_out: Option<usize>,
    /// The catalog key of the step's caption, when the event alone does not determine the caption.
    pub caption_key: Option<&'static str>,
}

/// The progress of the loop over one level. Each mask has one bit per square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LevelProgress {
    pub index: usize,
    /// All the squares that the loop iterates over.
    pub squares: u32,
    /// The squares that the loop has visited so far.
    pub tried: u32,
    /// The squares on which a queen was placed and later removed.
    pub searched: u32,
}

/// A line of code that ran. As in Python's `sys.settrace`, it is a call, an ordinary line or a
/// return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExecutedLine {
    pub kind: LineKind,
    pub id: LineId,
    pub function: LineId,
    /// The depth of the call stack, which is 1 in the first call of the search function.
    pub depth: usize,
    /// The value of the line's condition, or the value that the line returns.
    pub outcome: Option<bool>,
    /// The flowchart box that the line belongs to. Lines of a student's program have no box.
    pub stage: Option<FlowchartStage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum LineKind {
    Call,
    Line,
    Return,
}

/// The stages that every backtracking search has, which are the boxes of its flowchart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum FlowchartStage {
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
pub struct ArrayElementAccess {
    pub cell: ElementId,
    pub kind: AccessKind,
    /// The line of the board that the test was scanning.
    pub along: Option<BoardLine>,
    /// The number of code lines that had run in this step at the time of the access.
    pub at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    Read,
    Write,
    /// The element's index was computed, or the element was examined again. This does not count as
    /// a read.
    Reference,
}

/// One part of a test that reads several elements, such as scanning a ray or comparing two queens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttackCheck {
    /// The check as the displayed code writes it, with the actual values filled in.
    pub text: String,
    pub line: Option<BoardLine>,
    pub hit: bool,
}

/// One reason why a square was rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RejectionCause {
    pub line: BoardLine,
    /// The queen that caused the rejection. With a bug, a flag can have been set by a queen on
    /// another line, or by a queen that has since been removed.
    pub queen: Option<Square>,
    pub cell: Option<ElementId>,
}

impl RejectionCause {
    /// Returns a cause for each row, column or diagonal in `reasons`. Each cause names the queen on
    /// that line that is nearest to the rejected square.
    pub fn from_nearest_queens(
        square: Square,
        reasons: RejectReasons,
        queens: &[Square],
    ) -> Vec<RejectionCause> {
        let cause = |line: BoardLine| {
            let on_board_line = queens.iter().copied().filter(|&queen| line.joins(queen, square));
            RejectionCause {
                line,
                queen: on_board_line.min_by_key(|queen| queen.distance(square)),
                cell: None,
            }
        };
        reasons.lines().map(cause).collect()
    }
}

impl Snapshot {
    pub fn array(&self, name: InlineIdentifier) -> &ArraySnapshot {
        let found = self.state.arrays.iter().find(|array| array.name == name);
        found.expect("a machine uses only the arrays that it describes")
    }

    pub fn flag_arrays(&self) -> impl Iterator<Item = (BoardLine, &ArraySnapshot)> {
        self.state.arrays.iter().filter_map(|array| Some((array.flag_line_kind()?, array)))
    }

    /// Returns the array elements that the step has accessed in the given way.
    pub fn accessed_elements(&self, kind: AccessKind) -> impl Iterator<Item = ElementId> {
        self.accesses.iter().filter(move |access| access.kind == kind).map(|access| access.cell)
    }

    /// Returns the path in the search tree: the queens, followed by the step's square if it has no
    /// queen.
    pub fn tree_path(&self) -> Vec<Square> {
        let beyond = self.focus.filter(|square| !self.queens.contains(square));
        self.queens.iter().copied().chain(beyond).collect()
    }

    pub fn has_run_stage(&self, stage: FlowchartStage) -> bool {
        self.lines.iter().any(|line| line.stage == Some(stage))
    }

    /// Returns the same state with nothing highlighted.
    pub fn without_highlights(self) -> Snapshot {
        let Snapshot { state, queens, exhausted_level: used_up, .. } = self;
        Snapshot { state, queens, exhausted_level: used_up, ..Snapshot::default() }
    }
}
