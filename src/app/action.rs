//! Actions are the user's requests to the app, and effects are the app's requests to the terminal.

use super::{PointerTarget, TreeGesture};
use crate::classroom::{Answer, View};
use nqueens_engine::RunPosition;
use nqueens_text::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    PlayPause,
    RunMove(RunMove),
    Faster,
    Slower,
    PauseAtSolutions,
    /// Switches between stepping by search steps and stepping by lines of code.
    ToggleByLines,
    OpenGoto,
    OpenUntil,
    /// Switches the run-until menu between running forwards and running backwards.
    ReverseDirection,
    AskWhy,
    /// Moves the pointer to the next pane: the board, the arrays or the tree.
    PointAtNextPane,
    /// Moves the pointer to the current node of the search tree.
    ExploreTree,
    OpenNode,
    CloseNode,
    ZoomIn,
    ZoomOut,
    TakeOverByHand,
    /// Moves the pointer to the lines of code that can be left out.
    ChooseLineToLeaveOut,
    Digit(char),
    Erase,
    Confirm,
    ShrinkBoard,
    GrowBoard,
    NextView,
    PreviousView,
    ShowView(View),
    NextTheme,
    NextCodeLanguage,
    NextLanguage,
    CycleDiagonals,
    GoToFirstMistake,
    RevealFix,
    OpenMenu,
    Undo,
    Clear,
    CheckCompletable,
    HandOverToSolver,
    AskQuestion,
    GiveAnswer(Answer),
    ShowAnswer,
    /// Confirms that the answers of a quiz may be discarded.
    DiscardAnswers,
    Continue,
    NextPage,
    PreviousPage,
    ReturnToPage,
    OpenPages,
    ResumeLesson,
    Save,
    SaveResult,
    OpenGallery,
    ToggleSymmetryGrouping,
    /// Moves a selection or a cursor by a number of rows down and a number of columns to the right.
    Select(isize, isize),
    /// Picks the entry of the open list that has this index, as a click does.
    Choose(usize),
    Help,
    TurnHelpPage,
    Escape,
    Redraw,
    Suspend,
    Quit,
}

#[derive(Debug, PartialEq)]
pub enum Click {
    Perform(Action),
    PointAt(PointerTarget),
    Tree(TreeGesture),
    /// Scrolls the code, or holds it still while a click on one of its lines is carried out.
    Code(CodeScroll, Option<Box<Click>>),
}

/// A position of the code pane that the user has chosen with the mouse. It holds until the next key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeScroll {
    /// The number of a source line.
    pub line: usize,
    /// The row of the window on which that line starts.
    pub screen_row: isize,
}

/// A request to move to another position in the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunMove {
    Forward,
    Back,
    NextLine,
    PreviousLine,
    NextSolution,
    PreviousSolution,
    NextUnplace,
    OverSubtree,
    /// Goes to the given step, or to the last step if the run is shorter.
    To(u64),
    /// Goes to the given step while the user drags along the timeline.
    DragTo(u64),
    /// Goes to the given line of a step, or to the nearest earlier line that exists.
    ToLine(RunPosition),
    /// Returns to the position where the last jump started.
    BeforeJump,
}

impl RunMove {
    pub const FIRST: RunMove = RunMove::To(0);
    pub const LAST: RunMove = RunMove::To(u64::MAX);
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    /// Write the screen to a file, and report the result to the app.
    Save,
    /// Write the quiz's answers so far to a file. An automatic save is reported only if it fails.
    SaveResult {
        is_asked: bool,
    },
    /// Build, judge and trace the current version of the student's file, and send updates to the
    /// app.
    RunAgain,
    /// End the search for a fix.
    StopFixing,
    Redraw,
    Suspend,
    Quit,
    /// Quit, and report the message as an error.
    Fail(Message),
}

/// A screen's response to an action.
#[derive(Debug, PartialEq)]
#[must_use]
pub enum ActionResponse {
    Done,
    /// Show the message until the next key press.
    Notice(Message),
    /// Quit, and report the message as an error.
    Fail(Message),
}

impl ActionResponse {
    /// Returns this reply if it carries a message, and otherwise returns `other`.
    pub fn or(self, other: ActionResponse) -> ActionResponse {
        if self == ActionResponse::Done { other } else { self }
    }
}
