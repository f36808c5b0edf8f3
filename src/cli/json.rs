//! Events and solutions as JSON. Every string in them is a fixed name, so none needs escaping.

use std::io::{self, Write};

use crate::engine::{Event, Run};

pub fn write_event(out: &mut impl Write, run: &Run, event: Event) -> io::Result<()> {
    write!(out, r#"{{"step":{},"event":"{}","#, run.steps(), event.name())?;
    match event.square() {
        Some(square) => write!(out, r#""row":{},"col":{}"#, square.row, square.col)?,
        None if run.search().has_levels() => write_list(out, "pos", run.pos().iter())?,
        None => write_list(
            out,
            "queens",
            run.queens().iter().map(|queen| format!("[{},{}]", queen.row, queen.col)),
        )?,
    }
    if let Event::Reject(_, reasons) = event {
        write!(out, ",")?;
        write_list(out, "by", reasons.names().map(|name| format!("\"{name}\"")))?;
    }
    writeln!(out, "}}")
}

fn write_list(
    out: &mut impl Write,
    key: &str,
    items: impl Iterator<Item = impl std::fmt::Display>,
) -> io::Result<()> {
    write!(out, r#""{key}":["#)?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index > 0 { "," } else { "" })?;
    }
    write!(out, "]")
}
