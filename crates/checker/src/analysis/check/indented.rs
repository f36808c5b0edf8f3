//! Parses grids whose empty squares are spaces, so that only a queen's indentation gives its
//! column.

use std::collections::BTreeSet;

use super::boards::Boards;
use super::grids::is_symbol;

const TAB_STOP: usize = 8;
const MAX_ROW_BYTES: usize = 400;

/// Returns the boards, if the queens are at N evenly spaced indentations.
pub fn read<'a>(lines: impl Iterator<Item = (u32, &'a str)> + Clone, n: usize) -> Option<Boards> {
    [1, TAB_STOP].into_iter().find_map(|tab_stop| {
        let mut rows = Vec::new();
        for (line, text) in lines.clone() {
            match queen_indents(text, tab_stop)[..] {
                [] => {}
                // A row whose empty squares are drawn cannot have more than N squares.
                [_] if !fits_board_width(text, n) => return None,
                [indent] => rows.push((line, indent)),
                _ => return None,
            }
        }
        let mut indents = BTreeSet::new();
        indents.extend(rows.iter().map(|&(_, indent)| indent));
        let indents = Vec::from_iter(indents);
        let is_evenly_spaced = indents.windows(3).all(|three| three[0] + three[2] == 2 * three[1]);
        if n < 2 || indents.len() != n || !is_evenly_spaced || !rows.len().is_multiple_of(n) {
            return None;
        }
        let mut boards = Boards::default();
        for rows in rows.chunks(n) {
            let column = |indent| indents.partition_point(|&other| other < indent) as i8;
            let queens = (0..).zip(rows).map(|(row, &(_, indent))| [row, column(indent)]);
            boards.push(rows[0].0, queens);
            for &(line, _) in rows {
                boards.record_line_number(line);
            }
        }
        Some(boards)
    })
}

fn fits_board_width(text: &str, n: usize) -> bool {
    let cells = text.chars().filter(|&c| is_symbol(c.to_ascii_uppercase()) && !c.is_ascii_digit());
    let kinds = BTreeSet::from_iter(cells.clone()).len();
    kinds > 2 || cells.count() <= n
}

/// Returns the indentation of each queen on a line. The result is empty unless the line is a grid
/// row, made of squares, spaces, borders and perhaps a row number.
fn queen_indents(text: &str, tab_stop: usize) -> Vec<u16> {
    let is_frame = |c: char| c.is_whitespace() || c.is_ascii_digit() || "|│:[]".contains(c);
    let is_row = text.chars().all(|c| is_frame(c) || is_symbol(c.to_ascii_uppercase()));
    if text.len() > MAX_ROW_BYTES || !is_row {
        return Vec::new();
    }
    let is_alone = text.chars().filter(|&c| !is_frame(c)).count() == 1;
    let mut indents = Vec::new();
    let mut indent = 0;
    for c in text.chars() {
        if "Qq♛♕".contains(c) || (is_alone && "Xx*●■".contains(c)) {
            indents.push(indent as u16);
        }
        indent += if c == '\t' { tab_stop - indent % tab_stop } else { 1 };
    }
    indents
}
