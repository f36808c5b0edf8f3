//! Reads what a tracer writes, piece by piece as it comes. `docs/formats.md` has the format.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde_json::Value as Json;

use super::history::{History, Invocation, Record, Trace};
use super::statements::{CellSite, Role, Touch};
use super::threads::Threads;
use nqueens_engine::describe::{LineKind, Value};

/// The two indices of one cell have no more than this many others between them.
const NEAR: usize = 4;

#[derive(Default)]
pub struct Reader {
    pub trace: Trace,
    /// Whether the tracer has stopped the program at a limit.
    pub is_cut: bool,
    /// The start of a line whose end has not come yet.
    unfinished: Vec<u8>,
    threads: Threads,
    running: Option<usize>,
    /// Each call by the tracer's number for it, where a language has generators.
    numbered: HashMap<u64, usize>,
    /// An array that is passed to every call is kept once, and so is each name.
    values: HashMap<Box<str>, Arc<Value>>,
    names: BTreeSet<Arc<str>>,
}

impl Reader {
    pub fn feed(&mut self, bytes: &[u8]) {
        self.unfinished.extend(bytes);
        let end = self.unfinished.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let rest = self.unfinished.split_off(end);
        let whole = std::mem::replace(&mut self.unfinished, rest);
        for line in String::from_utf8_lossy(&whole).lines() {
            self.is_cut |= line == "cut";
            if self.threads.holds(line) {
                continue;
            }
            // Another thread's search comes in where the first is in none of its own.
            let is_outermost = |call: usize| self.trace.calls[call].parent.is_none();
            if (line.starts_with("line") || line.starts_with("return"))
                && self.running.is_none_or(is_outermost)
            {
                self.take_threads(false);
            }
            // A line that makes no sense is passed over.
            self.take(line);
        }
    }

    pub fn finish(mut self) -> Trace {
        self.take_threads(true);
        self.trace
    }

    fn take_threads(&mut self, is_end: bool) {
        let first = self.running;
        for lines in self.threads.release(is_end) {
            self.running = None;
            lines.lines().for_each(|line| _ = self.take(line));
        }
        self.running = first;
    }

    fn take(&mut self, line: &str) -> Option<()> {
        let mut fields =
            line.as_bytes().splitn(4, |&byte| byte == b'\t').scan(0, |start, field| {
                let from = std::mem::replace(start, *start + field.len() + 1);
                line.get(from..from + field.len())
            });
        let [kind, first, second, third] = [(); 4].map(|()| fields.next().unwrap_or(""));
        let last_line = || self.trace.line_before(self.running?, usize::MAX);
        match kind {
            "line" => {
                let instant =
                    self.record(LineKind::Line, first.parse().ok()?, second.parse().unwrap_or(0))?;
                self.trace.calls[self.running?].lines.push(instant as u32);
            }
            "at" => self.touch(first.parse().ok()?, second.parse().ok()?)?,
            "argument" | "local" | "global" => self.set(kind, first, second)?,
            "call" => self.call(first.parse().ok()?, second, third.parse().ok()),
            "return" => {
                let instant =
                    self.record(LineKind::Return, first.parse().ok().or_else(last_line)?, 0)?;
                let call = &mut self.trace.calls[self.running?];
                (call.end, self.running) = (Some(instant), call.parent);
                call.lines.shrink_to_fit();
                call.variables.shrink_to_fit();
            }
            "in" => {
                self.running =
                    first.parse().ok().and_then(|number| self.numbered.get(&number)).copied()
            }
            "output" => self.trace.records.last_mut()?.printed = first.parse().ok()?,
            "error" => {
                self.trace.error = Some((first.parse().ok().or_else(last_line)?, second.to_owned()))
            }
            "read" | "write" => {
                let name = self.name(first);
                self.trace.legend.sites.push(CellSite {
                    name,
                    is_write: kind == "write",
                    is_key: second == "key",
                });
            }
            _ => {
                let id = (first.parse().ok()?, second.parse().ok()?);
                let statement = self.trace.legend.statements.entry(id).or_default();
                match kind {
                    "test" => statement.role = Role::Test,
                    "branch" => statement.role = statement.role.max(Role::Branch),
                    "loop" => statement.is_loop = true,
                    "exit" => statement.is_exit = true,
                    _ => {}
                }
            }
        }
        Some(())
    }

    fn call(&mut self, line: usize, name: &str, number: Option<u64>) {
        let (function, index) = (self.name(name), self.trace.calls.len());
        let (parent, start) = (self.running.replace(index), self.trace.records.len());
        self.numbered.extend(number.map(|number| (number, index)));
        self.trace.calls.push(Invocation {
            function,
            parent,
            start,
            end: None,
            variables: Vec::new(),
            lines: Vec::new(),
        });
        self.record(LineKind::Call, line, 0);
    }

    /// Returns its instant.
    fn record(&mut self, kind: LineKind, line: usize, part: u8) -> Option<usize> {
        let printed = self.trace.records.last().map_or(0, |record| record.printed);
        self.trace.records.push(Record { kind, line, part, call: self.running?, printed });
        Some(self.trace.records.len() - 1)
    }

    /// Each index of a cell comes by itself, and C may work them out in either order.
    fn touch(&mut self, place: u32, index: i32) -> Option<()> {
        let (site, which) = (place / 2, place as usize % 2);
        let (instant, call) =
            (self.trace.records.len().checked_sub(1)? as u32, self.running? as u32);
        let mut recent = self
            .trace
            .touches
            .iter_mut()
            .rev()
            .take(NEAR)
            .take_while(|touch| touch.instant == instant);
        match recent.find(|touch| touch.site == site).filter(|touch| touch.indices[which].is_none())
        {
            Some(touch) => touch.indices[which] = Some(index),
            None => {
                let indices = [0, 1].map(|own| (own == which).then_some(index));
                self.trace.touches.push(Touch { instant, call, site, indices });
            }
        }
        Some(())
    }

    fn set(&mut self, kind: &str, name: &str, json: &str) -> Option<()> {
        let instant = self.trace.records.len().checked_sub(1)?;
        let (name, value) = (self.name(name), self.value(json));
        let variables = match kind {
            "global" => &mut self.trace.globals,
            _ => &mut self.trace.calls[self.running?].variables,
        };
        match variables.iter_mut().find(|variable| Arc::ptr_eq(&variable.name, &name)) {
            Some(variable) => variable.history.push((instant, value)),
            None if value.is_none() && kind != "argument" => {}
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
        if ["", "null"].contains(&json) {
            return None;
        } else if let Some(known) = self.values.get(json) {
            return Some(known.clone());
        }
        let value = Arc::new(of_json(&serde_json::from_str(json).ok()?));
        self.values.insert(json.into(), value.clone());
        Some(value)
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
