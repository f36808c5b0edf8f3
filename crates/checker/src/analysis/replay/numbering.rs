//! Infers how a program numbers its rows and columns.

use super::lines::{self, PrintedStep, StepAction};
use nqueens_text::{Message, msg};

/// A summary of the values that were printed for one coordinate, the row or the column.
#[derive(Clone, Copy)]
struct CoordinateStats {
    lowest: i64,
    highest: i64,
    /// Whether every value is a power of two.
    are_all_bits: bool,
}

impl CoordinateStats {
    const EMPTY: CoordinateStats =
        CoordinateStats { lowest: i64::MAX, highest: i64::MIN, are_all_bits: true };

    fn add(&mut self, number: i64) {
        self.lowest = self.lowest.min(number);
        self.highest = self.highest.max(number);
        self.are_all_bits &= number > 0 && number.count_ones() == 1;
    }

    /// Infers whether the coordinate counts from 0 or from 1. A search soon reaches its first or
    /// its last row or column, and so prints a 0 or an N.
    fn base(self, n: i64) -> Option<i64> {
        if self.lowest == 0 { Some(0) } else { (self.highest == n).then_some(1) }
    }
}

/// How one coordinate, the row or the column, is printed.
#[derive(Clone, Copy)]
struct CoordinateFormat {
    /// Whether the coordinate is printed as a bit mask with one bit set.
    is_bit: bool,
    base: i64,
}

pub struct SquareNumbering {
    pub base: usize,
    axes: [CoordinateFormat; 2],
    /// The placeholder square that the outermost call prints, although that call places no queen.
    root: Option<[i64; 2]>,
}

impl SquareNumbering {
    pub fn find(text: &str, n: usize, given: Option<usize>) -> Result<SquareNumbering, Message> {
        let n = n as i64;
        let mut steps = text
            .lines()
            .filter_map(lines::parse_text_step)
            .map(|(_, printed)| (printed.verb, [printed.row, printed.col]));
        let Some((_, first)) = steps.next() else {
            let base = given.unwrap_or(0);
            let axes = [CoordinateFormat { is_bit: false, base: base as i64 }; 2];
            return Ok(SquareNumbering { base, axes, root: None });
        };
        let mut seen = [CoordinateStats::EMPTY; 2];
        let mut second = None;
        for (_, numbers) in steps.filter(|&step| step != (StepAction::Unplace, first)) {
            second = second.or(Some(numbers));
            seen[0].add(numbers[0]);
            seen[1].add(numbers[1]);
        }
        let has_root =
            second.is_some_and(|second| is_placeholder_square(first, second, seen, n, given));
        let root = has_root.then_some(first);
        if root.is_none() {
            seen[0].add(first[0]);
            seen[1].add(first[1]);
        }

        // A coordinate is a bit mask if its values are powers of two that are too large to be
        // indices, even with an off-by-one error, and that fit in N bits.
        let top_bit = 1 << (n - 1);
        let is_bit = [0, 1].map(|axis| {
            let CoordinateStats { highest, are_all_bits, .. } = seen[axis];
            let first_off_board = if seen[1 - axis].lowest > 0 { n + 1 } else { n };
            let is_off_board = highest >= first_off_board;
            let fits = highest == top_bit || (n + 2..top_bit).contains(&highest);
            are_all_bits && is_off_board && fits
        });
        let bases = [0, 1].map(|axis| if is_bit[axis] { None } else { seen[axis].base(n) });
        let lowest = seen[0].lowest.min(seen[1].lowest);
        let base = match (given, bases.into_iter().flatten().min()) {
            (Some(base), _) => base as i64,
            (None, Some(base)) => base,
            (None, None) if lowest <= 1 => lowest.max(0),
            (None, None) => return Err(msg!("replay.which-base")),
        };
        let may_differ = given.is_none();
        let axes = [0, 1].map(|axis| CoordinateFormat {
            is_bit: is_bit[axis],
            base: if may_differ { bases[axis].unwrap_or(base) } else { base },
        });
        Ok(SquareNumbering { base: base as usize, axes, root })
    }

    pub fn is_placeholder_square(&self, printed: PrintedStep) -> bool {
        !printed.is_json && self.root == Some([printed.row, printed.col])
    }

    /// Converts a printed row and column to plain numbers that count from `base`.
    pub fn convert(&self, numbers: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| {
            let CoordinateFormat { is_bit, base } = self.axes[axis];
            let number = numbers[axis];
            let index =
                if is_bit { number.trailing_zeros().into() } else { number.saturating_sub(base) };
            index.saturating_add(self.base as i64)
        })
    }

    /// Returns a note for each way in which the printed numbers were reinterpreted.
    pub fn notes(&self) -> Vec<Message> {
        let mut notes = Vec::new();
        if let Some([row, col]) = self.root {
            notes.push(msg!("replay.note-root", text = format!("{row} {col}")));
        }
        if self.axes.iter().any(|axis| axis.is_bit) {
            notes.push(msg!("replay.note-bits"));
        } else if self.axes[0].base != self.axes[1].base {
            notes.push(msg!("replay.note-two-bases"));
        }
        notes
    }
}

/// Returns true if the `first` step is a placeholder that lies just before the board, such as (-1,
/// -1), or (0, 0) in a program that counts from 1.
fn is_placeholder_square(
    first: [i64; 2],
    second: [i64; 2],
    rest: [CoordinateStats; 2],
    n: i64,
    base: Option<usize>,
) -> bool {
    let lowest = rest[0].lowest.min(rest[1].lowest);
    if first.contains(&-1) {
        return lowest >= 0;
    }
    let starts_in_corner = second.contains(&1) && second.iter().all(|&at| at == 1 || at == n);
    let reaches_n = rest[0].highest.max(rest[1].highest) == n;
    let is_one_based = base.map_or(starts_in_corner && reaches_n, |base| base == 1);
    first == [0, 0] && lowest >= 1 && is_one_based
}
