//! The code listing or table that a lesson page without a board can show under its text.

use super::Translations;
use super::fields::TomlFields;
use nqueens_text::{Message, display_width};

const COLUMN_GAP: &str = "  ";

#[derive(Clone, Debug, PartialEq)]
pub struct CodeOrTable {
    pub text: Translations,
    /// A table's rows with `|` between the cells, for a browser, which aligns the columns itself.
    pub unaligned: Translations,
    pub is_code: bool,
}

impl CodeOrTable {
    pub(super) fn read(fields: &mut TomlFields) -> Result<Option<CodeOrTable>, Message> {
        let new = |text, is_code| CodeOrTable { text, unaligned: Translations::blank(), is_code };
        let code = fields.read_optional_text("listing")?.map(|text| new(text, true));
        let table = fields.read_optional_text("table")?.map(|text| new(text, false));
        Ok(code.or(table))
    }

    /// Returns the key that this text has in a lesson file.
    pub(super) fn key(&self) -> &'static str {
        if self.is_code { "listing" } else { "table" }
    }

    /// Splits a table's rows at `|`, and pads the cells into right-aligned columns.
    pub(super) fn align_columns(&mut self) {
        if self.is_code {
            return;
        }
        self.unaligned = self.text.clone();
        for (_, text) in &mut self.text.0 {
            let rows: Vec<Vec<&str>> =
                text.lines().map(|row| row.split('|').map(str::trim).collect()).collect();
            let pad_cell = |(column, cell): (usize, &&str)| {
                let column_cells = rows.iter().filter_map(|row| row.get(column));
                let width = column_cells.map(|other| display_width(other)).max().unwrap_or(0);
                format!("{}{cell}", " ".repeat(width - display_width(cell)))
            };
            let format_row = |row: &Vec<&str>| {
                row.iter().enumerate().map(pad_cell).collect::<Vec<_>>().join(COLUMN_GAP)
            };
            *text = rows.iter().map(format_row).collect::<Vec<_>>().join("\n");
        }
    }
}
