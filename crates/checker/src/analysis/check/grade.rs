//! The verdict on the boards and the count that were read.

use std::collections::HashMap;

use strum::{IntoStaticStr, VariantArray};

use super::Reading;
use super::boards::Pair;
use nqueens_engine::{BoardLine, Clash, MAX_N, Search, Square};
use nqueens_text::{Message, msg};

/// How many bad boards of each kind are kept to be shown. All are counted.
const MAX_SHOWN: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", const_into_str)]
pub enum Expect {
    /// Every solution, once.
    All,
    /// At least one solution.
    Any,
    /// The number of solutions.
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardMistake {
    /// It has this many queens.
    Size(usize),
    OffBoard,
    /// It is a grid with this many rows and columns.
    Side(usize),
    Clash(Clash),
    /// The puzzle allows no queen here.
    Blocked(Square),
}

pub struct BadBoard {
    pub line: usize,
    /// Those that are on the board.
    pub queens: Vec<Square>,
    pub mistake: BoardMistake,
}

/// `read` is `valid` + `invalid` + `duplicate`.
pub struct Grade {
    pub expect: Expect,
    pub read: u64,
    pub valid: u64,
    pub invalid: u64,
    pub duplicate: u64,
    /// `None` if the total is not known.
    pub missing: Option<u64>,
    pub total: Option<u64>,
    /// The count that the program printed.
    pub count: Option<u64>,
    pub bad_boards: Vec<BadBoard>,
    /// The line of a repeat, and the line that it repeats.
    pub repeats: Vec<(usize, usize)>,
    seen: HashMap<[u8; MAX_N], u32>,
}

impl Grade {
    /// With nothing said about what to `expect`, a lone count is judged as one, and boards as all.
    pub fn new(
        reading: &Reading,
        search: &Search,
        expect: Option<Expect>,
        total: Option<u64>,
    ) -> Result<Grade, Message> {
        let has_boards = reading.form.is_some();
        let first_skipped = reading.skipped.first().map(|lines| *lines.start());
        let has_only_a_count = !has_boards && reading.count().is_some();
        // More unread lines than a title and a timing make: they may be boards, and wrong ones.
        let is_mostly_unread = reading.lines_unread >= (2 * search.n).max(8);
        if let Some(line) = first_skipped
            && expect.is_none()
            && has_only_a_count
            && is_mostly_unread
        {
            return Err(msg!("check.mostly-unread", count = reading.lines_unread, line = line));
        }
        if let Some(line) = reading.first_of_unfinished_boards() {
            return Err(msg!("check.unfinished-boards", line = line));
        }
        let expect = expect.unwrap_or(if has_only_a_count { Expect::Count } else { Expect::All });
        let count_matters = !has_boards || expect == Expect::Count;
        if let Err(error) = &reading.count
            && count_matters
        {
            return Err(error.clone());
        }
        if let Some(line) = first_skipped
            && !has_boards
            && reading.count().is_none()
            && reading.empty_lists == 0
        {
            if total != Some(0) || reading.remarks.crashed {
                return Err(msg!("check.nothing-read", line = line));
            }
            // Where there is no solution, a message that says so is a right answer.
            if !reading.remarks.says_no_solution && reading.lines_unread > 0 {
                return Err(msg!("check.no-denial", line = line));
            }
        }
        let (bad_boards, repeats, seen) = Default::default();
        let mut grade = Grade {
            expect,
            read: 0,
            valid: 0,
            invalid: 0,
            duplicate: 0,
            missing: None,
            total,
            count: reading.count(),
            bad_boards,
            repeats,
            seen,
        };
        let (open, mut queens) = (search.open_squares(), Vec::new());
        for (line, board) in reading.boards.iter() {
            let pos = examine(reading, search, &open, board, &mut queens);
            grade.take(line, pos, &queens);
        }
        let is_judged_by_count = !has_boards && expect == Expect::Count;
        grade.missing = total.map(|total| if is_judged_by_count { 0 } else { total - grade.valid });
        Ok(grade)
    }

    fn take(&mut self, line: u32, pos: Result<[u8; MAX_N], BoardMistake>, queens: &[Square]) {
        self.read += 1;
        match pos.map(|pos| (self.seen.get(&pos).copied(), pos)) {
            Ok((None, pos)) => {
                self.valid += 1;
                self.seen.insert(pos, line);
            }
            Ok((Some(first), _)) => {
                self.duplicate += 1;
                if self.repeats.len() < MAX_SHOWN {
                    self.repeats.push((line as usize, first as usize));
                }
            }
            Err(mistake) => {
                self.invalid += 1;
                if self.bad_boards.len() < MAX_SHOWN {
                    let (line, queens) = (line as usize, queens.to_vec());
                    self.bad_boards.push(BadBoard { line, queens, mistake });
                }
            }
        }
    }

    /// `None` if that takes a total which is not known.
    pub fn is_right(&self) -> Option<bool> {
        self.meets(self.expect)
    }

    pub fn meets(&self, expect: Expect) -> Option<bool> {
        let is_sound = self.invalid == 0 && self.duplicate == 0;
        Some(match expect {
            Expect::Any => {
                is_sound
                    && (self.valid > 0 || (self.total == Some(0) && self.count.unwrap_or(0) == 0))
            }
            Expect::All => {
                self.valid == self.total?
                    && is_sound
                    && self.count.is_none_or(|count| Some(count) == self.total)
            }
            Expect::Count => self.count == Some(self.total?) && is_sound,
        })
    }

    /// Whether the output has the solution with this `pos`.
    pub fn has(&self, pos: &[u8]) -> bool {
        let mut key = [0; MAX_N];
        key[..pos.len()].copy_from_slice(pos);
        self.seen.contains_key(&key)
    }
}

/// The board's `pos` if it is a solution. Its queens are left in `queens`.
fn examine(
    reading: &Reading,
    search: &Search,
    open: &[u32; MAX_N],
    board: &[Pair],
    queens: &mut Vec<Square>,
) -> Result<[u8; MAX_N], BoardMistake> {
    queens.clear();
    queens.extend(board.iter().filter_map(|&pair| {
        let (row, col) = reading.locate(pair, search.order);
        Square::default().offset(row, col, search.n)
    }));
    if board.len() != search.n {
        return Err(BoardMistake::Size(board.len()));
    } else if queens.len() < board.len() {
        return Err(BoardMistake::OffBoard);
    } else if reading.size != search.n {
        return Err(BoardMistake::Side(reading.size));
    }
    let (mut pos, mut taken, mut is_safe) = ([0; MAX_N], [0u64; 4], true);
    for &queen in queens.iter() {
        for (taken, line) in taken.iter_mut().zip(BoardLine::VARIANTS.iter().copied()) {
            let bit = 1 << search.order.index(line, queen, search.n);
            is_safe &= *taken & bit == 0;
            *taken |= bit;
        }
        let (level, choice) = search.order.locate(queen);
        pos[level] = choice as u8;
    }
    if !is_safe {
        // With no attacking pair, one square was given twice.
        let distinct = queens.iter().collect::<std::collections::HashSet<_>>().len();
        return Err(search.clash(queens).map_or(BoardMistake::Size(distinct), BoardMistake::Clash));
    }
    match (0..search.n).find(|&level| open[level] >> pos[level] & 1 == 0) {
        Some(level) => Err(BoardMistake::Blocked(search.order.square(level, pos[level].into()))),
        None => Ok(pos),
    }
}
