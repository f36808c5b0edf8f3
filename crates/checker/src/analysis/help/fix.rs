//! A fix: an edit after which the program was run again and gave correct answers.

use strum::IntoStaticStr;

use crate::analysis::findings::TraceAnalysis;
use nqueens_text::{Message, PlaceholderValue, msg};

/// The kind of bug that an edit fixes. Its description is `cause.<name>` in the catalogs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantArray))]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum BugKind {
    Operator,
    Order,
    Brackets,
    Abs,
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
    /// Describes the change with the catalog message `key`, or with `key-after` for an insertion.
    pub fn text(self, key: &str) -> Message {
        let what = msg!(format!("cause.{}", self.bug.into_str()));
        let key = if self.is_insertion { format!("{key}-after") } else { key.to_owned() };
        msg!(key, line = self.line, what = what)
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

    /// Returns the sentence that lists the sizes at which the fix was checked.
    pub fn describe_checked_sizes(&self) -> Message {
        let sizes = PlaceholderValue::List(self.checked_sizes.iter().map(|&n| n.into()).collect());
        msg!("fix.checked", sizes = sizes)
    }
}
