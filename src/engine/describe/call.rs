//! A call of one of the listing's functions, and its variables.

/// The name of a line of the listing, which is the same in every language.
pub type Anchor = &'static str;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The line that defines the function.
    pub function: Anchor,
    pub arguments: Vec<Variable>,
    pub locals: Vec<Variable>,
    /// The line that it is running, or waits at.
    pub line: Anchor,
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

pub type Variable = (&'static str, Number);

/// A variable's value, by the way that it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Int(isize),
    Bool(bool),
    /// A bit for each square of a level.
    Mask(u32),
}

impl From<usize> for Number {
    fn from(value: usize) -> Number {
        Number::Int(value as isize)
    }
}

impl From<isize> for Number {
    fn from(value: isize) -> Number {
        Number::Int(value)
    }
}

impl From<bool> for Number {
    fn from(value: bool) -> Number {
        Number::Bool(value)
    }
}

impl From<u32> for Number {
    fn from(mask: u32) -> Number {
        Number::Mask(mask)
    }
}
