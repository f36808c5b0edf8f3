//! Events and solutions as JSON lines.

use std::io::{self, Write};

use serde::Serialize;

use crate::engine::{Event, Run};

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
        (record.row, record.col) = (Some(square.row), Some(square.col));
    } else if run.search().has_levels() {
        record.pos = Some(run.pos());
    } else {
        record.queens = Some(run.queens().iter().map(|queen| [queen.row, queen.col]).collect());
    }
    if let Event::Reject(_, reasons) = event {
        record.by = Some(reasons.names().collect());
    }
    write_line(out, &record)
}

pub fn write_line(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    writeln!(out)
}
