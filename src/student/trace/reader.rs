//! Reads what a tracer writes, piece by piece as it comes. `docs/formats.md` has the format.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value as Json;

use super::{History, Invocation, Record, Trace};
use crate::engine::describe::{LineKind, Value};

#[derive(Default)]
pub struct Reader {
    pub trace: Trace,
    /// The start of a line whose end has not come yet.
    unfinished: Vec<u8>,
    running: Option<usize>,
    /// An array that is passed to every call is kept once, and so is each name.
    values: HashMap<Box<str>, Arc<Value>>,
    names: HashSet<Arc<str>>,
}

impl Reader {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.unfinished.extend(bytes);
        let end = self.unfinished.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let whole: Vec<u8> = self.unfinished.drain(..end).collect();
        for line in String::from_utf8_lossy(&whole).lines() {
            // A line that makes no sense is passed over: the program's threads may have mixed two.
            self.take(line);
        }
    }

    fn take(&mut self, line: &str) -> Option<()> {
        let mut fields = line.splitn(3, '\t');
        let (kind, first, second) = (fields.next()?, fields.next()?, fields.next().unwrap_or(""));
        match kind {
            "call" => {
                let (line, function) = (first.parse().ok()?, self.name(second));
                let (parent, start) = (self.running, self.trace.records.len());
                self.running = Some(self.trace.calls.len());
                self.trace.calls.push(Invocation {
                    function,
                    parent,
                    start,
                    end: None,
                    variables: vec![],
                });
                self.record(LineKind::Call, line)?;
            }
            "line" => self.record(LineKind::Line, first.parse().ok()?)?,
            "return" => {
                self.record(LineKind::Return, first.parse().ok()?)?;
                let call = &mut self.trace.calls[self.running?];
                (call.end, self.running) = (Some(self.trace.records.len() - 1), call.parent);
            }
            "argument" | "local" | "global" => self.set(kind, first, second)?,
            "output" => self.trace.records.last_mut()?.printed = first.parse().ok()?,
            "error" => self.trace.error = Some((first.parse().ok()?, second.to_owned())),
            _ => {}
        }
        Some(())
    }

    fn record(&mut self, kind: LineKind, line: usize) -> Option<()> {
        let printed = self.trace.records.last().map_or(0, |record| record.printed);
        self.trace.records.push(Record { kind, line, call: self.running?, printed });
        Some(())
    }

    fn set(&mut self, kind: &str, name: &str, json: &str) -> Option<()> {
        let instant = self.trace.records.len().checked_sub(1)?;
        let (name, value) = (self.name(name), self.value(json));
        let variables = match kind {
            "global" => &mut self.trace.globals,
            _ => &mut self.trace.calls[self.running?].variables,
        };
        match variables.iter_mut().find(|variable| variable.name == name) {
            Some(variable) => variable.history.push((instant, value)),
            None => {
                let (is_argument, history) = (kind == "argument", vec![(instant, value)]);
                variables.push(History { name, is_argument, history });
            }
        }
        Some(())
    }

    fn name(&mut self, name: &str) -> Arc<str> {
        if let Some(known) = self.names.get(name) {
            return known.clone();
        }
        let new: Arc<str> = name.into();
        self.names.insert(new.clone());
        new
    }

    fn value(&mut self, json: &str) -> Option<Arc<Value>> {
        if !self.values.contains_key(json) {
            let value = of_json(&serde_json::from_str(json).ok()?);
            self.values.insert(json.into(), Arc::new(value));
        }
        self.values.get(json).cloned()
    }
}

fn of_json(json: &Json) -> Value {
    let all = |parts: &Vec<Json>| parts.iter().map(of_json).collect();
    let entry = |pair: &Json| (of_json(&pair[0]), of_json(&pair[1]));
    match (json, &json["set"], &json["map"]) {
        (Json::Bool(flag), ..) => Value::Bool(*flag),
        (Json::Number(number), ..) => {
            // A mask with its top bit set keeps its bits.
            let whole = number.as_i64().or(number.as_u64().map(u64::cast_signed));
            whole.map_or(Value::Hidden, Value::Int)
        }
        (Json::String(text), ..) => Value::Text(text.clone()),
        (Json::Array(cells), ..) => Value::List(all(cells)),
        (_, Json::Array(members), _) => Value::Set(all(members)),
        (_, _, Json::Array(entries)) => Value::Map(entries.iter().map(entry).collect()),
        _ => Value::Hidden,
    }
}
