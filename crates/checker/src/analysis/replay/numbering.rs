//! How a program numbers its squares.

use super::lines::{self, Printed, Verb};
use nqueens_text::{Message, msg};

/// What one of the two numbers of a step was seen to be.
#[derive(Clone, Copy)]
struct Seen {
    lowest: i64,
    highest: i64,
    all_bits: bool,
}

impl Seen {
    const NOTHING: Seen = Seen { lowest: i64::MAX, highest: i64::MIN, all_bits: true };

    fn add(&mut self, number: i64) {
        self.lowest = self.lowest.min(number);
        self.highest = self.highest.max(number);
        self.all_bits &= number > 0 && number.count_ones() == 1;
    }

    /// A search soon touches its first line, or its last.
    fn base(self, n: i64) -> Option<i64> {
        if self.lowest == 0 { Some(0) } else { (self.highest == n).then_some(1) }
    }
}

/// How one of the two numbers is printed.
#[derive(Clone, Copy)]
struct Coordinate {
    is_bit: bool,
    base: i64,
}

pub struct Numbering {
    pub base: usize,
    axes: [Coordinate; 2],
    /// What the first call prints, which has no queen of its own.
    root: Option<[i64; 2]>,
}

impl Numbering {
    pub fn find(text: &str, n: usize, given: Option<usize>) -> Result<Numbering, Message> {
        let n = n as i64;
        let mut steps = text
            .lines()
            .filter_map(lines::words)
            .map(|(_, printed)| (printed.verb, [printed.row, printed.col]));
        let Some((_, first)) = steps.next() else {
            let base = given.unwrap_or(0);
            let axes = [Coordinate { is_bit: false, base: base as i64 }; 2];
            return Ok(Numbering { base, axes, root: None });
        };
        let (mut seen, mut second) = ([Seen::NOTHING; 2], None);
        for (_, numbers) in steps.filter(|&step| step != (Verb::Unplace, first)) {
            second = second.or(Some(numbers));
            seen[0].add(numbers[0]);
            seen[1].add(numbers[1]);
        }
        let root = second.filter(|&second| is_root(first, second, seen, n, given)).map(|_| first);
        if root.is_none() {
            seen[0].add(first[0]);
            seen[1].add(first[1]);
        }

        let top_bit = 1 << (n - 1);
        let is_bit = [0, 1].map(|axis| {
            let Seen { highest, all_bits, .. } = seen[axis];
            let is_off_board = highest >= n + i64::from(seen[1 - axis].lowest > 0);
            let fits = highest == top_bit || (n + 2..top_bit).contains(&highest);
            all_bits && is_off_board && fits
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
        let axes = [0, 1].map(|axis| Coordinate {
            is_bit: is_bit[axis],
            base: if may_differ { bases[axis].unwrap_or(base) } else { base },
        });
        Ok(Numbering { base: base as usize, axes, root })
    }

    pub fn is_root(&self, printed: Printed) -> bool {
        !printed.is_json && self.root == Some([printed.row, printed.col])
    }

    /// A printed row and column as plain numbers that count from `base`.
    pub fn convert(&self, numbers: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| {
            let (Coordinate { is_bit, base }, number) = (self.axes[axis], numbers[axis]);
            let index =
                if is_bit { number.trailing_zeros().into() } else { number.saturating_sub(base) };
            index.saturating_add(self.base as i64)
        })
    }

    /// What was not taken as it was printed.
    pub fn notes(&self) -> Vec<Message> {
        let mut notes = Vec::new();
        if let Some([row, col]) = self.root {
            notes.push(msg!("replay.note-root", square = format!("{row} {col}")));
        }
        if self.axes.iter().any(|axis| axis.is_bit) {
            notes.push(msg!("replay.note-bits"));
        } else if self.axes[0].base != self.axes[1].base {
            notes.push(msg!("replay.note-two-bases"));
        }
        notes
    }
}

/// True if the `first` step lies just before the board on which the `rest` are.
fn is_root(
    first: [i64; 2],
    second: [i64; 2],
    rest: [Seen; 2],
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
