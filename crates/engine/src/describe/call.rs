//! A call of a function, and its variables.

use super::{LineId, Name, Value};

pub type Variable = (Name, Value);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The line that defines the function.
    pub function: LineId,
    /// `None` in our listings, where the name depends on the language.
    pub name: Option<Name>,
    pub arguments: Vec<Variable>,
    pub locals: Vec<Variable>,
    /// The line that it is running, or waits at.
    pub line: LineId,
    /// The level that its loop goes over. Helpers have none.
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
