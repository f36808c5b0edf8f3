//! Writes text as a table with aligned columns.

use std::io::{self, Write};

use nqueens_text::display_width;

/// Writes a table. A column is left-aligned if `is_text` is true for its index, or else
/// right-aligned.
pub fn write(
    out: &mut impl Write,
    rows: &[Vec<String>],
    is_text: impl Fn(usize) -> bool,
) -> io::Result<()> {
    let widths: Vec<_> = (0..rows[0].len())
        .map(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0))
        .collect();
    for row in rows {
        let pad_cell = |(column, text): (usize, &String)| {
            let padding = " ".repeat(widths[column] - display_width(text));
            if is_text(column) { format!("{text}{padding}") } else { format!("{padding}{text}") }
        };
        writeln!(
            out,
            "{}",
            row.iter().enumerate().map(pad_cell).collect::<Vec<_>>().join("  ").trim_end()
        )?;
    }
    Ok(())
}
