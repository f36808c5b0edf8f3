//! A fix: an edit after which the program was run again and gave correct answers.

use strum::IntoStaticStr;

use crate::analysis::findings::TraceAnalysis;
use nqueens_text::{Message, PlaceholderValue, msg};

/// The kind of bug that an edit fixes. Its cause is `cause.<name>` in the catalogs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantArray))]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum BugKind {
    AssignmentInTest,
    UnusedComparison,
    Boundary,
    Comparison,
    Logic,
    Sign,
    Overwrite,
    Bitwise,
    Power,
    Division,
    ForIn,
    Increment,
    /// A wrong operator that none of the kinds above describes.
    Operator,
    Order,
    Brackets,
    MissingAbs,
    ExtraAbs,
    SharedIndex,
    NegativeIndex,
    Constant,
    OffByOne,
    Formula,
    Number,
    Variable,
    Index,
    Negation,
    Condition,
    ExtraCondition,
    Undo,
    Mark,
    Step,
    Range,
    Semicolon,
    Count,
    LineBreak,
    Exit,
    MissingExit,
    BaseCase,
    Result,
    Extra,
    Indentation,
    Block,
    Sequence,
    Else,
    Function,
    Call,
    Global,
    Shadow,
    Local,
    Reference,
    SharedRows,
    Copy,
    Size,
    Zero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineChange {
    pub line: usize,
    /// Whether the edit inserts a new line after `line`, rather than changing that line.
    pub is_insertion: bool,
    pub bug: BugKind,
}

impl LineChange {
    /// Says what is wrong, without saying how to fix it.
    pub fn cause(self) -> Message {
        msg!(format!("cause.{}", self.bug.into_str()))
    }

    /// Says what is wrong, after the number of the line.
    pub fn cause_with_line(self) -> Message {
        let key = if self.is_insertion { "fix.line-after" } else { "fix.line" };
        msg!(key, line = self.line, what = self.cause())
    }
}

pub struct Fix {
    pub changes: Vec<LineChange>,
    /// The edit as a unified diff.
    pub patch: String,
    /// Each N at which the edited program was correct.
    pub checked_sizes: Vec<usize>,
    /// For each original line, its number in the edited program, or `None` if the edit changed it.
    pub new_line_numbers: Vec<Option<usize>>,
    /// The text of the lines that the edit removes and adds.
    pub changed_text: String,
    /// The traced start of the edited program's run.
    pub run: Option<TraceAnalysis>,
    /// The compiler's warning about the first changed line, if there is one.
    pub warning: Option<String>,
}

impl Fix {
    pub fn line(&self) -> usize {
        self.changes[0].line
    }

    /// Returns the sizes at which the fix was checked, as a list for a message.
    pub fn checked_size_list(&self) -> PlaceholderValue {
        PlaceholderValue::list(self.checked_sizes.iter().copied())
    }
}
