//! One reading of an output: its boards, its count, and the lines that are neither.

use std::ops::RangeInclusive;

use super::boards::{Boards, Pair};
use super::counts::{self, Count, Counts};
use super::forms::{self, OutputForm};
use super::grids::Grids;
use super::numbers::Numbers;
use super::remarks::{Remarks, has_words};
use super::tokens::{self, Token};
use super::{chunks, indented, rulers};
use crate::analysis::replay::before_step;
use nqueens_engine::Order;
use nqueens_text::{Message, Phrase, at_line, msg};

/// Boards may take this much memory, and three times their text. Only millions of boards on a tiny
/// board take more.
const SPARE_BYTES: usize = 32 << 20;
/// More stretches of skipped lines than a report shows.
const MAX_RANGES: usize = 16;

/// How to read an output.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub n: usize,
    /// Worked out if it is not given.
    pub base: Option<usize>,
    pub total: Option<u64>,
    /// A line, and the bytes at its start that are a prompt.
    pub prompt: Option<(u32, usize)>,
    /// Lines with words hold no boards.
    pub skips_titles: bool,
    /// A number among unknown words may be the count.
    pub guesses_count: bool,
    /// In chess notation, the first rank is the last row.
    pub ranks_from_bottom: bool,
}

pub struct Reading {
    /// `None` if there are no boards.
    pub form: Option<OutputForm>,
    pub base: usize,
    /// The size of the boards, which is N unless they are all of a larger one.
    pub size: usize,
    /// Whether lists had one number too many, and the first was left out.
    pub labelled: bool,
    /// How often `[]` was printed, where there is no board and no count.
    pub empty_lists: u64,
    /// The first stretches of lines, not blank, that are neither a board nor the count.
    pub skipped: Vec<RangeInclusive<usize>>,
    lines_skipped: usize,
    /// The skipped lines that are not a replay's steps either.
    pub(super) lines_unread: usize,
    pub(super) remarks: Remarks,
    pub(super) boards: Boards,
    /// An error if several numbers could be it, which matters only where the count does.
    pub(super) count: Result<Option<Count>, Message>,
    ranks_from_bottom: bool,
}

impl Reading {
    pub(super) fn new(text: &str, options: Options) -> Result<Reading, Message> {
        let n = options.n;
        let mut remarks = Remarks::of(text);
        if let Some(line) = remarks.source_line {
            return Err(at_line(line, msg!("check.source")));
        }
        let has_rulers = rulers::has_rulers(text, n);
        let lines = (1u32..).zip(text.lines()).filter_map(move |(line, text)| {
            let cut = options.prompt.filter(|&(at, _)| at == line).map_or(0, |(_, end)| end);
            let text = before_step(&text[cut..]).unwrap_or(&text[cut..]);
            (!has_rulers || !rulers::is_ruler(text, n)).then_some((line, text))
        });
        let (numbers, grids, counts) = scan(lines.clone(), options, text.len())?;

        let has_labels = numbers.label.is_some();
        let empty = grids.empty_boards().filter(|empty| !are_lists(empty, &numbers, options));
        let grids = empty.map_or_else(|| grids.finish(), Ok);
        let (mut form, mut boards) = forms::choose(n, grids, numbers)?;
        if form.is_none()
            && let Some(grids) = indented::read(lines, n)
        {
            (form, boards) = (Some(OutputForm::Grids), grids);
        }
        // Where there is no solution, showing the board as the search left it says so.
        if options.total == Some(0) && boards.len() == 1 && boards.pairs.is_empty() {
            (form, boards, remarks.says_no_solution) = (None, Boards::default(), true);
        }
        let no_list_has_n = form.is_some_and(OutputForm::is_by_level)
            && boards.iter().all(|(_, board)| board.len() != n);
        if let Some((line, board)) = boards.iter().next()
            && no_list_has_n
        {
            let what = msg!("check.other-size", count = board.len(), n = n);
            return Err(at_line(line as usize, what));
        }

        let may_guess = options.guesses_count && form.is_none() && !remarks.crashed;
        let count = match counts.guess(options.total).filter(|_| may_guess) {
            Some(guess) => Ok(Some(guess)),
            None => counts.finish(boards.iter().next().map(|(line, _)| line)),
        };
        let base = match (form, options.base) {
            (Some(OutputForm::Grids) | None, _) => 0,
            (Some(form @ OutputForm::Chess), _) | (Some(form), None) => {
                forms::find_base(&boards, form, n)?
            }
            (_, Some(base)) => base,
        };
        let has_answer = form.is_some() || !matches!(count, Ok(None)) || remarks.crashed;
        let mut reading = Reading {
            form,
            base,
            size: n,
            labelled: has_labels && form == Some(OutputForm::Lists),
            empty_lists: if has_answer { 0 } else { count_empty_lists(text) },
            skipped: Vec::new(),
            lines_skipped: 0,
            lines_unread: 0,
            remarks,
            boards,
            count,
            ranks_from_bottom: options.ranks_from_bottom,
        };
        reading.note_skipped(text);
        Ok(reading)
    }

    fn note_skipped(&mut self, text: &str) {
        let count_line = self.the_count().map(|count| count.line);
        let has_content =
            |text: &str| text.contains(|c: char| !c.is_whitespace() && !"[],".contains(c));
        for (line, text) in (1u32..).zip(text.lines()).filter(|(_, text)| has_content(text)) {
            if Some(line) == count_line || self.boards.lines.binary_search(&line).is_ok() {
                continue;
            }
            self.lines_skipped += 1;
            self.lines_unread += usize::from(before_step(text).is_none());
            let (line, has_room) = (line as usize, self.skipped.len() < MAX_RANGES);
            match self.skipped.last_mut() {
                Some(range) if range.end() + 1 == line => *range = *range.start()..=line,
                _ if has_room => self.skipped.push(line..=line),
                _ => {}
            }
        }
    }

    pub fn lines_skipped(&self) -> usize {
        self.lines_skipped
    }

    /// True if the program printed nothing at all.
    pub fn is_blank(&self) -> bool {
        self.form.is_none()
            && self.count().is_none()
            && self.skipped.is_empty()
            && self.empty_lists == 0
    }

    fn the_count(&self) -> Option<&Count> {
        self.count.as_ref().ok()?.as_ref()
    }

    /// At most 63 bits; see `count_digits`.
    pub fn count(&self) -> Option<u64> {
        self.the_count().map(|count| count.value)
    }

    /// The count as it was printed, if it is too large for `count`.
    pub fn count_digits(&self) -> Option<&str> {
        self.the_count()?.digits.as_deref()
    }

    pub(super) fn has_labelled_zero(&self) -> bool {
        self.the_count().is_some_and(|count| count.value == 0 && count.is_labelled)
    }

    /// Whether the count is a number on its own, with no word to say what it is.
    pub fn has_bare_count(&self) -> bool {
        self.the_count().is_some_and(|count| !count.is_labelled)
    }

    /// Its line, if the grids start with one queen and then two: the program shows its search.
    pub(super) fn first_of_unfinished_boards(&self) -> Option<usize> {
        let mut boards = self.boards.iter();
        let ((line, first), (_, second)) = (boards.next()?, boards.next()?);
        let grows = first.len() == 1 && second.len() == 2 && second.contains(&first[0]);
        (grows && self.size > 2 && self.form == Some(OutputForm::Grids)).then_some(line as usize)
    }

    /// The count, for a message.
    pub fn quoted_count(&self) -> Option<Phrase> {
        self.the_count().map(Count::quoted)
    }

    /// True if the first board starts on `line`, and no two of its queens attack each other.
    pub(super) fn starts_with_solution(&self, line: u32) -> bool {
        let first = self.boards.iter().next();
        first.is_some_and(|(at, board)| at == line && forms::solution(board, self.size).is_some())
    }

    /// A printed pair as a row and a column from 0, which may be off the board.
    pub(super) fn locate(&self, [first, second]: Pair, order: Order) -> (isize, isize) {
        let (first, second, base) = (isize::from(first), isize::from(second), self.base as isize);
        match (self.form, order) {
            (Some(OutputForm::Chess), _) if self.ranks_from_bottom => {
                (self.size as isize - 1 - (second - base), first)
            }
            (Some(OutputForm::Chess), _)
            | (Some(OutputForm::Lists | OutputForm::Packed), Order::Columns) => {
                (second - base, first)
            }
            (Some(OutputForm::Lists | OutputForm::Packed), Order::Rows) => (first, second - base),
            _ => (first - base, second - base),
        }
    }
}

/// Reads every line in every form.
fn scan<'a>(
    lines: impl Iterator<Item = (u32, &'a str)>,
    options: Options,
    text_bytes: usize,
) -> Result<(Numbers, Grids, Counts), Message> {
    let n = options.n;
    let (mut numbers, mut grids, mut counts) = (Numbers::new(n), Grids::new(n), Counts::new(n));
    let mut tokens = Vec::new();
    for (line, text) in lines {
        for text in chunks::split(text, n) {
            tokens::split(text, &mut tokens);
            // A line with a whole board on it is no title, whatever else it says.
            let is_title =
                options.skips_titles && has_words(text) && (n == 1 || !could_be_board(&tokens, n));
            if !is_title {
                grids.read(line, text);
            }
            // On a board of one square, `1` after the board is its count.
            let is_count = n == 1 && numbers.lists.len() > 0 && text.trim() == "1";
            let is_labelled = n == 1
                && text.contains(char::is_alphabetic)
                && !tokens.contains(&Token::Open)
                && !text.trim().eq_ignore_ascii_case("a1");
            if is_title
                || is_count
                || is_labelled
                || !numbers.read(line, &tokens, counts::is_about_cost(&tokens))
            {
                counts.read(line, &tokens);
            }
            if numbers.bytes() + grids.bytes() > SPARE_BYTES + 3 * text_bytes {
                return Err(at_line(line as usize, msg!("check.too-many", n = n)));
            }
        }
    }
    numbers.finish();
    Ok((numbers, grids, counts))
}

fn could_be_board(tokens: &[Token], n: usize) -> bool {
    let is_packed = |token: &Token| matches!(token, Token::Number(_, digits) if digits.len() == n);
    let numbers = tokens.iter().filter_map(Token::number).count();
    numbers + 1 >= n.max(5)
        || (numbers <= 2 && tokens.iter().any(is_packed))
        || tokens.contains(&Token::Open)
}

/// True if rows of zeros are better read as lists: there is one for each solution.
fn are_lists(empty: &Boards, numbers: &Numbers, options: Options) -> bool {
    let lists = numbers.lists.len() + numbers.packed.len();
    lists > empty.len() * options.n || (lists > 0 && Some(lists as u64) == options.total)
}

fn count_empty_lists(text: &str) -> u64 {
    let is_empty = |after: &&str| after.trim_start().starts_with(']');
    text.split('[').skip(1).filter(is_empty).count() as u64
}
