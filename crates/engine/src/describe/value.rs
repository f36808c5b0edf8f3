//! What a variable holds.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Int(i64),
    Bool(bool),
    /// A bit for each square of a level.
    Mask(u32),
    Text(String),
    List(Vec<Value>),
    Set(Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// Nested too deeply, or of a kind that a tracer does not read.
    Hidden,
}

impl Value {
    pub fn int(&self) -> Option<i64> {
        if let Value::Int(number) = self { Some(*number) } else { None }
    }

    pub fn is_collection(&self) -> bool {
        matches!(self, Value::List(_) | Value::Set(_) | Value::Map(_))
    }

    /// A list's cell, a string's character, or a map's value. A set holds `true` at its members.
    pub fn at(&self, index: i64) -> Option<Value> {
        let key = Value::Int(index);
        match self {
            Value::List(cells) => cells.get(usize::try_from(index).ok()?).cloned(),
            Value::Text(text) => {
                text.chars().nth(usize::try_from(index).ok()?).map(|c| Value::Text(c.into()))
            }
            Value::Map(entries) => {
                entries.iter().find(|(known, _)| *known == key).map(|(_, value)| value.clone())
            }
            Value::Set(members) => members.contains(&key).then_some(Value::Bool(true)),
            Value::Int(_) | Value::Bool(_) | Value::Mask(_) | Value::Hidden => None,
        }
    }

    /// The indices at which [`Value::at`] finds something.
    pub fn indices(&self) -> Vec<i64> {
        match self {
            Value::List(cells) => (0..cells.len() as i64).collect(),
            Value::Text(text) => (0..text.chars().count() as i64).collect(),
            Value::Map(entries) => entries.iter().filter_map(|(key, _)| key.int()).collect(),
            Value::Set(members) => members.iter().filter_map(Value::int).collect(),
            Value::Int(_) | Value::Bool(_) | Value::Mask(_) | Value::Hidden => Vec::new(),
        }
    }
}

/// As short as it can be read: a flag in a list is `T` or `.`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let joined = |cells: &[Value]| cells.iter().map(cell_text).collect::<Vec<_>>().join(" ");
        match self {
            Value::Int(number) => write!(f, "{number}"),
            Value::Bool(flag) => write!(f, "{flag}"),
            Value::Mask(mask) => write!(f, "{mask:b}"),
            Value::Text(text) => write!(f, "\"{text}\""),
            Value::List(cells) => write!(f, "[{}]", joined(cells)),
            Value::Set(members) => write!(f, "{{{}}}", joined(members)),
            Value::Map(entries) => {
                let entry = |(key, value): &(Value, Value)| {
                    format!("{}:{}", cell_text(key), cell_text(value))
                };
                write!(f, "{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(" "))
            }
            Value::Hidden => f.write_str("…"),
        }
    }
}

fn cell_text(cell: &Value) -> String {
    match cell {
        Value::Bool(true) => "T".to_owned(),
        Value::Bool(false) => ".".to_owned(),
        Value::Text(text) => text.clone(),
        other => other.to_string(),
    }
}
