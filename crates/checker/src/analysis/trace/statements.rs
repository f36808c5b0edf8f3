//! What a trace says of the program's statements, and of the cells that they use.

use std::collections::BTreeMap;
use std::sync::Arc;

/// A line, and which of the statements on it.
pub type StatementId = (usize, u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Other,
    /// It branches on something that was worked out elsewhere.
    Branch,
    /// It compares, or looks something up.
    Test,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Statement {
    pub role: Role,
    pub is_loop: bool,
    /// A `return` or a `break`.
    pub is_exit: bool,
}

/// A place in the source where a cell is read or written.
#[derive(Clone, Debug)]
pub struct CellSite {
    pub name: Arc<str>,
    pub is_write: bool,
    /// Whether its last index names a cell only in a set or a map, as that of `contains` does.
    pub is_key: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub statements: BTreeMap<StatementId, Statement>,
    pub sites: Vec<CellSite>,
}

/// One use of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The last record before it, and the call that made it.
    pub instant: u32,
    pub call: u32,
    pub site: u32,
    pub indices: [Option<i32>; 2],
}
