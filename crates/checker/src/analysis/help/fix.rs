//! An edit with which the program was run, and was right.

use strum::IntoStaticStr;

use crate::analysis::findings::Findings;
use nqueens_text::{Message, Phrase, msg};

/// What an edit does. Its words are `slip.<name>` in the catalogs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantArray))]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Slip {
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
pub struct Change {
    pub line: usize,
    /// Whether it adds a line after that one.
    pub is_after: bool,
    pub slip: Slip,
}

impl Change {
    /// `key` and `key-after` say where, in the catalogs.
    pub fn text(self, key: &str) -> Message {
        let what = msg!(format!("slip.{}", self.slip.into_str()));
        let key = if self.is_after { format!("{key}-after") } else { key.to_owned() };
        msg!(key, line = self.line, what = what)
    }
}

pub struct Fix {
    pub changes: Vec<Change>,
    /// A unified diff.
    pub patch: String,
    /// Each N at which the edited program was right.
    pub checked: Vec<usize>,
    /// For each line from the first, its number in the edited program, if it is the same there.
    pub kept_lines: Vec<Option<usize>>,
    /// The lines that the edit takes out and puts in.
    pub touched: String,
    /// The start of the edited program's run.
    pub run: Option<Findings>,
    /// What the compiler says of the first changed line.
    pub warning: Option<String>,
}

impl Fix {
    pub fn line(&self) -> usize {
        self.changes[0].line
    }

    pub fn proof(&self) -> Message {
        let sizes = Phrase::List(self.checked.iter().map(|&n| n.into()).collect());
        msg!("fix.checked", sizes = sizes)
    }
}
