//! A variable's name and value, as an algorithm reports them to a listener. The types allocate no
//! memory, so a report that the listener ignores costs nothing.

use super::{Anchor, Call, LineId, Value, Variable};

pub type ReportedVariable = (&'static str, Scalar);

/// A variable's value, tagged with how it is displayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Int(isize),
    Bool(bool),
    Mask(u32),
}

pub fn to_variable(&(name, number): &ReportedVariable) -> Variable {
    let value = match number {
        Scalar::Int(number) => Value::Int(number as i64),
        Scalar::Bool(flag) => Value::Bool(flag),
        Scalar::Mask(mask) => Value::Mask(mask),
    };
    (name.into(), value)
}

/// Describes a call of a built-in algorithm's function that is currently at `line`.
pub fn describe_call(
    function: Anchor,
    arguments: &[ReportedVariable],
    locals: &[ReportedVariable],
    line: Anchor,
) -> Call {
    Call {
        function: LineId::Anchor(function),
        name: None,
        arguments: arguments.iter().map(to_variable).collect(),
        locals: locals.iter().map(to_variable).collect(),
        line: LineId::Anchor(line),
        level: None,
    }
}

impl From<usize> for Scalar {
    fn from(value: usize) -> Scalar {
        Scalar::Int(value as isize)
    }
}

impl From<isize> for Scalar {
    fn from(value: isize) -> Scalar {
        Scalar::Int(value)
    }
}

impl From<bool> for Scalar {
    fn from(value: bool) -> Scalar {
        Scalar::Bool(value)
    }
}

impl From<u32> for Scalar {
    fn from(mask: u32) -> Scalar {
        Scalar::Mask(mask)
    }
}
