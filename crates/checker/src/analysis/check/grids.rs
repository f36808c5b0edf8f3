//! Parses boards that are printed as pictures. Which symbol is the queen is known only after all
//! the boards have been read.

use super::boards::Boards;
use nqueens_text::{Message, error_at_line, msg};

/// These symbols always mean a queen.
const QUEEN_SYMBOLS: &str = "Q♛♕👑퀸T";
/// When a grid uses two of these symbols, the rarer one is the queen.
const AMBIGUOUS_SYMBOLS: &str = "01.-_*#@XOF~·•□■○●◯◇◆☆★⬜⬛×ㅁ░▒▓█";
/// A board that consists of just one of these symbols is empty.
const EMPTY_SYMBOLS: &str = "0.-_*#XOF~·□○◯◇☆⬜×ㅁ░";

pub fn is_symbol(c: char) -> bool {
    QUEEN_SYMBOLS.contains(c) || AMBIGUOUS_SYMBOLS.contains(c)
}

struct GridRow {
    line: u32,
    /// Whether the row may be a separator between boards, such as `----`.
    may_be_separator: bool,
    /// Up to three symbols, each with a bit mask of the columns that hold it.
    symbols: [(char, u32); 3],
}

impl GridRow {
    fn has_single_symbol(&self) -> bool {
        self.symbols[1].1 == 0
    }

    fn column_mask_of(&self, symbol: char) -> u32 {
        self.symbols
            .iter()
            .filter(|(stored, _)| *stored == symbol)
            .map(|(_, columns)| columns)
            .sum()
    }
}

pub struct GridBoardParser {
    n: usize,
    rows: Vec<GridRow>,
    cells: Vec<char>,
}

impl GridBoardParser {
    pub fn new(n: usize) -> GridBoardParser {
        GridBoardParser { n, rows: Vec::new(), cells: Vec::new() }
    }

    /// Stores the grid rows on a line, if the line holds nothing else.
    pub fn read(&mut self, line: u32, text: &str) {
        let text = text.rsplit([':', '?']).next().unwrap_or(text).trim();
        let unlabelled = text.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
        let has_label =
            unlabelled.len() < text.len() && !unlabelled.contains(|c: char| c.is_ascii_digit());
        if !(self.split_squares(text) || (has_label && self.split_squares(unlabelled))) {
            return;
        }
        // A line with more than N squares holds several rows only if it has brackets or quotes, or
        // is exactly one whole board. Any other long line is a separator between boards, or a row
        // of a larger board.
        let has_single_symbol = self.cells.iter().all(|&cell| cell == self.cells[0]);
        let is_quoted = text.contains(['[', '{', '"', '\'']);
        if self.cells.len() > self.n
            && !is_quoted
            && (has_single_symbol || self.cells.len() != self.n * self.n)
        {
            return;
        }
        let may_be_separator = text.chars().all(|c| "-_*#~".contains(c));
        let row = |cells: &[char]| {
            let mut symbols = [(' ', 0); 3];
            for (col, &cell) in cells.iter().enumerate() {
                let slot = symbols
                    .iter_mut()
                    .find(|(symbol, columns)| *symbol == cell || *columns == 0)?;
                *slot = (cell, slot.1 | 1 << col);
            }
            Some(GridRow { line, may_be_separator, symbols })
        };
        if let Some(rows) = self.cells.chunks(self.n).map(row).collect::<Option<Vec<_>>>() {
            self.rows.extend(rows);
        }
    }

    /// Stores the squares of a line in `self.cells`, and returns true if they make whole rows.
    fn split_squares(&mut self, text: &str) -> bool {
        self.cells.clear();
        let walls = ['|', '│'];
        let boxes = text.trim_start_matches(walls).trim_end_matches(walls).split(walls);
        if text.starts_with(walls)
            && boxes.clone().count() == self.n
            && boxes.clone().all(|cell| cell.trim().chars().count() <= 1)
        {
            self.cells.extend(
                boxes.map(|cell| cell.trim().chars().next().unwrap_or('.').to_ascii_uppercase()),
            );
            return self.cells.iter().all(|&cell| is_symbol(cell));
        }
        let mut rest = text;
        while let Some(c) = rest.chars().next() {
            let word = ["true", "false"].into_iter().find(|word| {
                rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
            });
            rest = &rest[word.map_or(c.len_utf8(), str::len)..];
            match c.to_ascii_uppercase() {
                c if c.is_whitespace() || "[](){},;|│\"'\u{fe0f}".contains(c) => {}
                c if is_symbol(c) => self.cells.push(c),
                _ => return false,
            }
        }
        !self.cells.is_empty() && self.cells.len().is_multiple_of(self.n)
    }

    /// Returns the memory that the rows take, in bytes.
    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.rows)
    }

    /// Returns the boards if there is at least one and none of them has a queen.
    pub fn empty_boards(&self) -> Option<Boards> {
        let rows = || self.rows.iter().filter(|row| !row.may_be_separator);
        let blank = rows().next()?.symbols[0].0;
        let is_empty = |row: &GridRow| row.has_single_symbol() && row.symbols[0].0 == blank;
        let is_whole = self.n > 1 && rows().count().is_multiple_of(self.n);
        if !is_whole || !EMPTY_SYMBOLS.contains(blank) || !rows().all(is_empty) {
            return None;
        }
        let mut boards = Boards::default();
        for (index, row) in rows().enumerate() {
            if index.is_multiple_of(self.n) {
                boards.push(row.line, []);
            }
            boards.record_line_number(row.line);
        }
        Some(boards)
    }

    /// Returns each symbol with its number of occurrences, with the likeliest queen first.
    fn count_symbols(&self) -> Vec<(char, u64)> {
        let n = self.n;
        let mut alphabet: Vec<(char, u64)> = Vec::new();
        for &(symbol, columns) in self
            .rows
            .iter()
            .filter(|row| n == 1 || !row.has_single_symbol())
            .flat_map(|row| &row.symbols)
        {
            match alphabet.iter_mut().find(|(known, _)| *known == symbol) {
                Some((_, count)) => *count += u64::from(columns.count_ones()),
                None if columns != 0 => alphabet.push((symbol, columns.count_ones().into())),
                None => {}
            }
        }
        alphabet.sort_by_key(|&(symbol, count)| {
            (!QUEEN_SYMBOLS.contains(symbol), symbol != '1', count)
        });
        alphabet
    }

    /// Decides which symbol is the queen, and groups the rows into boards.
    pub fn finish(mut self) -> Result<Boards, Message> {
        let n = self.n;
        let alphabet = self.count_symbols();
        // A row that repeats one symbol, such as `----`, is either a row without a queen or a
        // separator between boards. Remove the rows that are separators.
        self.rows.retain(|row| alphabet.iter().any(|&(symbol, _)| symbol == row.symbols[0].0));
        let mixed = self.rows.iter().filter(|row| !row.has_single_symbol()).count();
        if n > 1
            && mixed.is_multiple_of(n)
            && self.rows.iter().all(|row| !row.has_single_symbol() || row.symbols[0].0 == '-')
        {
            self.rows.retain(|row| !row.has_single_symbol());
        }
        let queen = match alphabet[..] {
            [(first, _), ..] if QUEEN_SYMBOLS.contains(first) || (first == '1' && n > 1) => first,
            [(rare, fewer), (_, more)] if fewer < more => rare,
            [_, _, ..] if self.rows.len() >= n => {
                let symbols: String = alphabet.iter().map(|(symbol, _)| symbol).collect();
                return Err(error_at_line(
                    self.rows[0].line as usize,
                    msg!("check.which-symbol", symbols = symbols),
                ));
            }
            _ => return Ok(Boards::default()),
        };
        let mut boards = Boards::default();
        if self.rows.len() < n {
            return Ok(boards);
        }
        for (index, rows) in self.rows.chunks(n).enumerate() {
            // Some programs show the board before they start, or after they have finished.
            let is_at_end = index == 0 || (index + 1) * n == self.rows.len();
            let is_empty = rows.len() == n && rows.iter().all(|row| row.column_mask_of(queen) == 0);
            if is_at_end && is_empty && n > 1 {
                for row in rows {
                    boards.record_line_number(row.line);
                }
                continue;
            }
            let queens = (0..).zip(rows).flat_map(|(row, cells)| {
                nqueens_engine::set_bit_indices(cells.column_mask_of(queen))
                    .map(move |col| [row, col as i8])
            });
            boards.push(rows[0].line, queens);
            for row in rows {
                boards.record_line_number(row.line);
            }
        }
        Ok(boards)
    }
}
