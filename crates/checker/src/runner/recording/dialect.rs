//! What differs between the languages whose statements are recorded.

use tree_sitter::Node;

use crate::runner::syntax::{Edits, Function};

/// The start of a call.
pub struct Entered<'a> {
    pub function: &'a Function<'a>,
    /// Its line of the trace, as a string in the source.
    pub record: String,
    /// The variables of the functions around it that it uses.
    pub captured: &'a [Node<'a>],
}

/// A variable is given as its name in its declaration.
pub trait Dialect {
    /// An expression that writes `record` and what has changed, and is true.
    fn line(&self, record: &str, function: Option<&Function>, in_scope: &[Node]) -> String;

    /// What goes at the start of a function's body and at its end. `None` leaves it unrecorded.
    fn around(&self, entered: &Entered) -> Option<[String; 2]>;

    /// Adds what the whole file needs, before the walk over it.
    fn begin(&self, edits: &mut Edits);

    /// And after that walk.
    fn finish(&self, _: &mut Edits) {}

    /// What follows a declaration that is in no function.
    fn after_global(&self, _names: &[Node]) -> String {
        String::new()
    }
}
