//! Text in aligned columns.

use std::io::{self, Write};

use nqueens_text::display_width;

/// Columns for which `is_text` holds are aligned left, and the rest right.
pub fn write(
    out: &mut impl Write,
    rows: &[Vec<String>],
    is_text: impl Fn(usize) -> bool,
) -> io::Result<()> {
    let widths: Vec<_> = (0..rows[0].len())
        .map(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0))
        .collect();
    for row in rows {
        let cell = |(column, text): (usize, &String)| {
            let padding = " ".repeat(widths[column] - display_width(text));
            if is_text(column) { format!("{text}{padding}") } else { format!("{padding}{text}") }
        };
        writeln!(
            out,
            "{}",
            row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end()
        )?;
    }
    Ok(())
}
