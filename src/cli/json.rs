//! Writes events, solutions and executed lines of code in the JSON Lines format.

use std::io::{self, Write};

use serde::Serialize;

use nqueens_engine::describe::ExecutedLine;
use nqueens_engine::{Event, FillOrder, Run};
use nqueens_text::listing::Listing;

#[derive(Default, Serialize)]
struct EventRecord<'a> {
    step: u64,
    event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    col: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pos: Option<&'a [u8]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    queens: Option<Vec<[usize; 2]>>,
}

pub fn write_event(out: &mut impl Write, run: &Run, event: Event) -> io::Result<()> {
    let mut record =
        EventRecord { step: run.steps(), event: event.into_str(), ..Default::default() };
    if let Some(square) = event.square() {
        record.row = Some(square.row);
        record.col = Some(square.col);
    } else if let Event::Wipeout(level) = event {
        match run.search().order {
            FillOrder::Columns => record.col = Some(level),
            FillOrder::Rows => record.row = Some(level),
        }
    } else if run.search().fills_rows_or_columns_in_turn() {
        record.pos = Some(run.choices_by_level());
    } else {
        record.queens = Some(run.queens().iter().map(|queen| [queen.row, queen.col]).collect());
    }
    if let Event::Reject(_, reasons) = event {
        record.by = Some(reasons.names().collect());
    }
    write_json_line(out, &record)
}

#[derive(Serialize)]
struct ExecutedLineRecord<'a> {
    step: u64,
    kind: &'static str,
    function: &'a str,
    line: usize,
    depth: usize,
}

/// Writes one executed line of code as JSON. `step` is the number of steps completed so far.
pub fn write_executed_line(
    out: &mut impl Write,
    step: u64,
    executed: ExecutedLine,
    listing: &Listing,
) -> io::Result<()> {
    let function = listing.function_name(executed.function);
    let line = listing.number(executed.id);
    write_json_line(
        out,
        &ExecutedLineRecord {
            step,
            kind: executed.kind.into_str(),
            function,
            line,
            depth: executed.depth,
        },
    )
}

pub fn write_json_line(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    writeln!(out)
}
