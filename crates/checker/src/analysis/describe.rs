//! Fills in a snapshot with the calls, arrays and variables of a traced program at one instant (a
//! position in its trace), so that it can be shown like a built-in algorithm.

use super::findings::TraceAnalysis;
use super::trace::{AccessedElement, Trace, VariableHistory};
use nqueens_engine::describe::{
    AccessKind, ArrayElementAccess, Call, ElementId, ExecutedLine, LineId, LineKind, Snapshot,
    Value,
};

/// The three instants of a trace from which one frame is drawn.
#[derive(Clone, Copy)]
pub struct FrameInstants {
    /// The instant whose line and call stack are shown.
    pub line: usize,
    /// The instant whose values are shown.
    pub values: usize,
    /// The instant to compare with: values that have changed since then are highlighted.
    pub before: usize,
}

/// Adds the program's calls, arrays and variables to a snapshot that so far has only its board.
pub fn add_program_state(findings: &TraceAnalysis, at: FrameInstants, snapshot: &mut Snapshot) {
    let trace = &findings.tracing.trace;
    let Some(&record) = trace.records.get(at.line) else { return };
    let mut line = record.line;
    for index in trace.call_stack(record.call) {
        let level = queen_count_during_call(findings, index)
            .and_then(|depth| snapshot.state.levels.get(depth));
        let level = level.map(|level| level.index);
        snapshot.state.calls.push(Call { level, ..describe_call(trace, index, line, at.line) });
        line = trace.calling_line(index).unwrap_or(line);
    }
    let function = snapshot.state.calls[0].function;
    let depth = snapshot.state.calls.len();
    let id = LineId::Number(record.line);
    snapshot.lines =
        vec![ExecutedLine { kind: record.kind, id, function, depth, outcome: None, stage: None }];
    snapshot.state.calls.reverse();
    if record.kind == LineKind::Return {
        snapshot.returned = snapshot.state.calls.pop();
    }
    add_arrays(findings, at, snapshot);
    add_variables(findings, record.call, at, snapshot);
}

/// Returns the number of queens on the board during a call of a recursive search.
fn queen_count_during_call(findings: &TraceAnalysis, call: usize) -> Option<usize> {
    let exploration = findings.exploration.as_ref()?;
    let [first, last] = exploration.first_and_last_call();
    let node = exploration.nodes.binary_search_by_key(&call, |node| node.call).ok()?;
    if first == last {
        return None;
    }
    Some(exploration.queen_variable.queen_count_at_depth(exploration.nodes[node].depth))
}

/// Describes a call for the call stack. Arguments keep the values that they were passed, and only
/// numbers and booleans are shown.
fn describe_call(trace: &Trace, index: usize, line: usize, now: usize) -> Call {
    let invocation = &trace.calls[index];
    let mut arguments = Vec::new();
    let mut locals = Vec::new();
    for variable in &invocation.variables {
        let instant = if variable.is_argument { invocation.start } else { now };
        let number =
            variable.at(instant).filter(|value| matches!(value, Value::Int(_) | Value::Bool(_)));
        if variable.is_argument {
            arguments.push(((*variable.name).into(), number.cloned().unwrap_or(Value::Hidden)));
        } else if let Some(number) = number {
            locals.push(((*variable.name).into(), number.clone()));
        }
    }
    Call {
        function: LineId::Number(trace.records[invocation.start].line),
        name: Some((*invocation.function).into()),
        arguments,
        locals,
        line: LineId::Number(line),
        level: None,
    }
}

fn add_arrays(findings: &TraceAnalysis, at: FrameInstants, snapshot: &mut Snapshot) {
    let trace = &findings.tracing.trace;
    for traced in &findings.arrays {
        let array = traced.to_snapshot_array(trace, at.values);
        let old = traced.to_snapshot_array(trace, at.before);
        for index in
            (0..array.elements.len()).filter(|&index| array.elements[index] != old.elements[index])
        {
            let cell = ElementId { array: array.name, index };
            snapshot.accesses.push(ArrayElementAccess {
                cell,
                kind: AccessKind::Write,
                along: None,
                at: 1,
            });
        }
        let read = AccessedElement::all_during(trace, at.line..at.line + 1)
            .filter(|cell| !cell.site.is_write);
        for index in read.filter_map(|cell| traced.position_of(&cell)) {
            let cell = ElementId { array: array.name, index };
            snapshot.accesses.push(ArrayElementAccess {
                cell,
                kind: AccessKind::Read,
                along: None,
                at: 1,
            });
        }
        snapshot.state.arrays.push(array);
    }
}

/// Adds the variables of the running call, those of the nearest call of the search, and the
/// globals. Numbers come before collections.
fn add_variables(
    findings: &TraceAnalysis,
    running: usize,
    at: FrameInstants,
    snapshot: &mut Snapshot,
) {
    let trace = &findings.tracing.trace;
    let search = findings.exploration.as_ref().and_then(|exploration| {
        let function = &trace.calls[exploration.first_and_last_call()[0]].function;
        trace.call_stack(running).find(|&call| trace.calls[call].function == *function)
    });
    let locals = [running].into_iter().chain(search).flat_map(|call| &trace.calls[call].variables);
    let variables = &mut snapshot.state.variables;
    for history in locals.chain(&trace.globals) {
        let name = (*history.name).into();
        let is_shown = findings.arrays.iter().any(|array| array.name == history.name)
            || variables.iter().any(|(other, _)| *other == name);
        if !is_shown && let Some(value) = history.at(at.values) {
            variables.push((name, value.clone()));
            if previous_value(history, at) != Some(value) {
                snapshot.changed.push(name);
            }
        }
    }
    variables.sort_by_key(|(_, value)| value.is_collection());
}

/// Returns the value to compare a variable with. A variable that did not exist yet is compared with
/// its first value, so that merely appearing does not highlight it.
fn previous_value(history: &VariableHistory, at: FrameInstants) -> Option<&Value> {
    let first = || history.at(history.change_instants(at.before..at.values + 1).next()?);
    history.at(at.before).or_else(first)
}
