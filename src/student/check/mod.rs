//! Grading what a program printed. `docs/formats.md` lists the forms that are read.

mod counts;
mod grade;
mod grids;
mod lookalike;
mod numbers;
mod reading;
#[cfg(test)]
mod tests;
mod tokens;

pub use grade::{BoardMistake, Expect, Grade};
pub use lookalike::lookalikes;
pub use reading::{Form, Reading};

/// Holds all the solutions of N=15 as lines of numbers, or of N=14 as grids.
pub const MAX_BYTES: u64 = 256 << 20;
/// Beyond this, counting the solutions would take longer than a check should.
pub const LARGEST_COUNTED: usize = 17;

/// A row and a column as printed, or a level and a choice. Anything far off the board is clamped.
type Pair = [i8; 2];

fn clamp(number: i64) -> i8 {
    number.clamp(-99, 99) as i8
}

/// Boards of any number of queens, one after another in one allocation.
#[derive(Default)]
struct Boards {
    pairs: Vec<Pair>,
    /// For each board, its first line and the end of its pairs.
    ends: Vec<(u32, u32)>,
    /// Every line that went into one.
    lines: Vec<u32>,
}

impl Boards {
    fn push(&mut self, line: u32, pairs: impl IntoIterator<Item = Pair>) {
        self.pairs.extend(pairs);
        self.ends.push((line, self.pairs.len() as u32));
        self.take_line(line);
    }

    fn take_line(&mut self, line: u32) {
        if self.lines.last() != Some(&line) {
            self.lines.push(line);
        }
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    fn iter(&self) -> impl Iterator<Item = (u32, &[Pair])> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(_, end)| end));
        self.ends
            .iter()
            .zip(starts)
            .map(|(&(line, end), start)| (line, &self.pairs[start as usize..end as usize]))
    }
}
