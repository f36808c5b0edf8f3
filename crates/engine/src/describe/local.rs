//! A variable as a machine reports it. It owns nothing, so a report that nobody hears costs nothing.

use super::{Anchor, Call, LineId, Value, Variable};

pub type Local = (&'static str, Number);

/// A value, by the way that it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Int(isize),
    Bool(bool),
    Mask(u32),
}

pub fn variable(&(name, number): &Local) -> Variable {
    let value = match number {
        Number::Int(number) => Value::Int(number as i64),
        Number::Bool(flag) => Value::Bool(flag),
        Number::Mask(mask) => Value::Mask(mask),
    };
    (name.into(), value)
}

/// A call of one of a listing's functions, which is at `line`.
pub fn call(function: Anchor, arguments: &[Local], locals: &[Local], line: Anchor) -> Call {
    Call {
        function: LineId::Anchor(function),
        name: None,
        arguments: arguments.iter().map(variable).collect(),
        locals: locals.iter().map(variable).collect(),
        line: LineId::Anchor(line),
        level: None,
    }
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
