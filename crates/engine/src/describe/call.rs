//! A function call on the call stack, with its variables.

use super::{InlineIdentifier, LineId, Value};

pub type Variable = (InlineIdentifier, Value);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The line that defines the function.
    pub function: LineId,
    /// The function's name. This is `None` for the built-in algorithms, where the name depends on
    /// the programming language.
    pub name: Option<InlineIdentifier>,
    pub arguments: Vec<Variable>,
    pub locals: Vec<Variable>,
    /// The line that the call is running, or the line at which it waits for another call to return.
    pub line: LineId,
    /// The level that the call's loop iterates over. Helper functions have no level.
    pub level: Option<usize>,
}

impl Call {
    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.arguments.iter().chain(&self.locals)
    }

    pub(super) fn set(&mut self, variable: Variable) {
        let mut known = self.arguments.iter_mut().chain(&mut self.locals);
        match known.find(|(name, _)| *name == variable.0) {
            Some(slot) => *slot = variable,
            None => self.locals.push(variable),
        }
    }
}
