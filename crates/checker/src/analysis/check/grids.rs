//! Boards printed as pictures. Which symbol is the queen is known only once all are read.

use super::boards::Boards;
use nqueens_text::{Message, at_line, msg};

/// These are queens wherever they appear.
const QUEENS: &str = "Q♛♕👑퀸T";
/// Of two of these, the rarer is the queen.
const OTHERS: &str = "01.-_*#@XOF~·•□■○●◯◇◆☆★⬜⬛×ㅁ░▒▓█";
/// A board of nothing but one of these is empty.
const BLANKS: &str = "0.-_*#XOF~·□○◯◇☆⬜×ㅁ░";

pub fn is_symbol(c: char) -> bool {
    QUEENS.contains(c) || OTHERS.contains(c)
}

struct GridRow {
    line: u32,
    /// Whether it may be a line drawn between boards, such as `----`.
    is_like_rule: bool,
    /// Up to three symbols, each with the columns that hold it.
    symbols: [(char, u32); 3],
}

impl GridRow {
    fn is_uniform(&self) -> bool {
        self.symbols[1].1 == 0
    }

    fn columns(&self, symbol: char) -> u32 {
        self.symbols.iter().filter(|(held, _)| *held == symbol).map(|(_, columns)| columns).sum()
    }
}

pub struct Grids {
    n: usize,
    rows: Vec<GridRow>,
    cells: Vec<char>,
}

impl Grids {
    pub fn new(n: usize) -> Grids {
        Grids { n, rows: Vec::new(), cells: Vec::new() }
    }

    /// Takes the rows of a grid from a line, if it is nothing else.
    pub fn read(&mut self, line: u32, text: &str) {
        let text = text.rsplit([':', '?']).next().unwrap_or(text).trim();
        let unlabelled = text.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
        let has_label =
            unlabelled.len() < text.len() && !unlabelled.contains(|c: char| c.is_ascii_digit());
        if !(self.split(text) || (has_label && self.split(unlabelled))) {
            return;
        }
        // Several rows on a line come in brackets or quotes, or as a whole board. Any other long line
        // is a rule between boards, or a row of a larger board.
        let is_uniform = self.cells.iter().all(|&cell| cell == self.cells[0]);
        let is_quoted = text.contains(['[', '{', '"', '\'']);
        if self.cells.len() > self.n
            && !is_quoted
            && (is_uniform || self.cells.len() != self.n * self.n)
        {
            return;
        }
        let is_like_rule = text.chars().all(|c| "-_*#~".contains(c));
        let row = |cells: &[char]| {
            let mut symbols = [(' ', 0); 3];
            for (col, &cell) in cells.iter().enumerate() {
                let slot = symbols
                    .iter_mut()
                    .find(|(symbol, columns)| *symbol == cell || *columns == 0)?;
                *slot = (cell, slot.1 | 1 << col);
            }
            Some(GridRow { line, is_like_rule, symbols })
        };
        self.rows.extend(
            self.cells.chunks(self.n).map(row).collect::<Option<Vec<_>>>().unwrap_or_default(),
        );
    }

    /// Puts the cells of a line in `self.cells`, and says whether they make whole rows.
    fn split(&mut self, text: &str) -> bool {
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

    /// The memory that the rows take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.rows)
    }

    /// The boards, if there are some and none has a queen.
    pub fn empty_boards(&self) -> Option<Boards> {
        let rows = || self.rows.iter().filter(|row| !row.is_like_rule);
        let blank = rows().next()?.symbols[0].0;
        let is_empty = |row: &GridRow| row.is_uniform() && row.symbols[0].0 == blank;
        let is_whole = self.n > 1 && rows().count().is_multiple_of(self.n);
        if !is_whole || !BLANKS.contains(blank) || !rows().all(is_empty) {
            return None;
        }
        let mut boards = Boards::default();
        for (index, row) in rows().enumerate() {
            if index.is_multiple_of(self.n) {
                boards.push(row.line, []);
            }
            boards.take_line(row.line);
        }
        Some(boards)
    }

    pub fn finish(mut self) -> Result<Boards, Message> {
        let n = self.n;
        let mut alphabet: Vec<(char, u64)> = Vec::new();
        for &(symbol, columns) in
            self.rows.iter().filter(|row| n == 1 || !row.is_uniform()).flat_map(|row| &row.symbols)
        {
            match alphabet.iter_mut().find(|(known, _)| *known == symbol) {
                Some((_, count)) => *count += u64::from(columns.count_ones()),
                None if columns != 0 => alphabet.push((symbol, columns.count_ones().into())),
                None => {}
            }
        }
        alphabet.sort_by_key(|&(symbol, count)| (!QUEENS.contains(symbol), symbol != '1', count));
        // A row of one symbol is a row with no queen, unless it reads better as a rule.
        self.rows.retain(|row| alphabet.iter().any(|&(symbol, _)| symbol == row.symbols[0].0));
        let mixed = self.rows.iter().filter(|row| !row.is_uniform()).count();
        if n > 1
            && mixed.is_multiple_of(n)
            && self.rows.iter().all(|row| !row.is_uniform() || row.symbols[0].0 == '-')
        {
            self.rows.retain(|row| !row.is_uniform());
        }
        let queen = match alphabet[..] {
            [(first, _), ..] if QUEENS.contains(first) || (first == '1' && n > 1) => first,
            [(rare, fewer), (_, more)] if fewer < more => rare,
            [_, _, ..] if self.rows.len() >= n => {
                let symbols: String = alphabet.iter().map(|(symbol, _)| symbol).collect();
                return Err(at_line(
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
            let is_empty = rows.len() == n && rows.iter().all(|row| row.columns(queen) == 0);
            if is_at_end && is_empty && n > 1 {
                for row in rows {
                    boards.take_line(row.line);
                }
                continue;
            }
            let queens = (0..).zip(rows).flat_map(|(row, cells)| {
                nqueens_engine::choices(cells.columns(queen)).map(move |col| [row, col as i8])
            });
            boards.push(rows[0].line, queens);
            for row in rows {
                boards.take_line(row.line);
            }
        }
        Ok(boards)
    }
}
