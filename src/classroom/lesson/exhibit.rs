//! What a page with no board can show under its text: a few lines of code, or a table.

use super::Translations;
use super::fields::Fields;
use nqueens_text::{Message, display_width};

const GAP: &str = "  ";

#[derive(Clone, Debug, PartialEq)]
pub struct Exhibit {
    pub text: Translations,
    pub is_code: bool,
}

impl Exhibit {
    pub(super) fn read(fields: &mut Fields) -> Result<Option<Exhibit>, Message> {
        let code = fields.optional_text("listing")?.map(|text| Exhibit { text, is_code: true });
        let table = fields.optional_text("table")?.map(|text| Exhibit { text, is_code: false });
        Ok(code.or(table))
    }

    /// Sets a table's cells, which are parted by `|`, in columns that line up at the right.
    pub(super) fn line_up(&mut self) {
        for (_, text) in self.text.0.iter_mut().filter(|_| !self.is_code) {
            let rows: Vec<Vec<&str>> =
                text.lines().map(|row| row.split('|').map(str::trim).collect()).collect();
            let padded = |(column, cell): (usize, &&str)| {
                let widest =
                    rows.iter().filter_map(|row| row.get(column)).map(|it| display_width(it)).max();
                format!("{}{cell}", " ".repeat(widest.unwrap_or(0) - display_width(cell)))
            };
            let line =
                |row: &Vec<&str>| row.iter().enumerate().map(padded).collect::<Vec<_>>().join(GAP);
            *text = rows.iter().map(line).collect::<Vec<_>>().join("\n");
        }
    }
}
