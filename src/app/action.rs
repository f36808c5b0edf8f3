//! What the user can ask for, and what the app can ask of the terminal.

use super::{MenuEntry, Target};
use crate::classroom::View;
use nqueens_engine::RunPosition;
use nqueens_text::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    PlayPause,
    Move(Move),
    Faster,
    Slower,
    PauseAtSolutions,
    /// Switches between moving by steps and by lines.
    ByLines,
    OpenGoto,
    OpenUntil,
    /// Switches between forwards and back.
    TurnRound,
    AskWhy,
    /// Moves the pointer on to the board, the arrays or the tree.
    PointElsewhere,
    TakeOver,
    /// Points at the lines that can be left out.
    LeaveOut,
    Digit(char),
    Erase,
    Confirm,
    Smaller,
    Larger,
    NextView,
    PreviousView,
    ShowView(View),
    NextTheme,
    NextCode,
    NextLanguage,
    Diagonals,
    FirstMistake,
    Reveal,
    OpenMenu,
    Undo,
    Clear,
    CanComplete,
    HandOver,
    Ask,
    ShowAnswer,
    GoOn,
    NextPage,
    PreviousPage,
    ReturnToPage,
    OpenPages,
    ResumeLesson,
    Save,
    SaveResult,
    OpenGallery,
    Group,
    /// Moves a selection or a cursor down and to the right.
    Select(isize, isize),
    Help,
    TurnHelpPage,
    Escape,
    Redraw,
    Suspend,
    Quit,
}

#[derive(Debug, PartialEq)]
pub enum Click {
    Does(Action),
    Starts(MenuEntry),
    PointsAt(Target),
}

/// A way to another step of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Forward,
    Back,
    NextLine,
    PreviousLine,
    NextSolution,
    PreviousSolution,
    NextUnplace,
    OverSubtree,
    /// That step, or the last if it is past the end.
    To(u64),
    /// The same, as part of a drag along the timeline.
    DragTo(u64),
    /// That line of a step, or the last one before it that there is.
    ToLine(RunPosition),
    /// Where the last jump started.
    BeforeJump,
}

impl Move {
    pub const FIRST: Move = Move::To(0);
    pub const LAST: Move = Move::To(u64::MAX);
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    /// Write the screen to a file, and tell the app how that went.
    Save,
    /// Write the quiz's answers so far to a file. Unless that was asked for, only a failure is told.
    SaveResult {
        is_asked: bool,
    },
    /// Build, judge and trace the student's file as it is now, and tell the app the news.
    RunAgain,
    /// End the search for a fix.
    StopFixing,
    Redraw,
    Suspend,
    Quit,
    /// Quit, and report this as an error.
    Fail(Message),
}

/// How a screen answers an action.
#[derive(Debug, PartialEq)]
#[must_use]
pub enum Reply {
    Done,
    /// Show this until the next key.
    Say(Message),
    /// Quit, and report this as an error.
    Fail(Message),
}

impl Reply {
    /// This reply if it says anything, or else the `other`.
    pub fn or(self, other: Reply) -> Reply {
        if self == Reply::Done { other } else { self }
    }
}
