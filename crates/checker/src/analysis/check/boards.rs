//! The boards of one output, as they were printed.

/// A row and a column as they were printed, or a level and a choice. Numbers far off the board are
/// clamped.
pub type PrintedPair = [i8; 2];

pub fn clamp_coordinate(number: i64) -> i8 {
    number.clamp(-99, 99) as i8
}

/// A list of boards with any number of queens each, stored one after another in one allocation.
#[derive(Default)]
pub struct Boards {
    pub pairs: Vec<PrintedPair>,
    /// For each board, its first output line and the index at which its pairs end.
    ends: Vec<(u32, u32)>,
    /// Every output line that is part of a board, in order.
    pub lines: Vec<u32>,
}

impl Boards {
    pub fn push(&mut self, line: u32, pairs: impl IntoIterator<Item = PrintedPair>) {
        self.pairs.extend(pairs);
        self.ends.push((line, self.pairs.len() as u32));
        self.record_line_number(line);
    }

    pub fn record_line_number(&mut self, line: u32) {
        if self.lines.last() < Some(&line) {
            self.lines.push(line);
        }
    }

    /// Keeps only the boards whose output line number satisfies `keep`. This works only for formats
    /// in which no board spans two lines.
    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        let mut start = 0;
        let mut kept = 0;
        self.ends.retain_mut(|(line, end)| {
            let board = start..*end as usize;
            start = board.end;
            if keep(*line) {
                self.pairs.copy_within(board.clone(), kept);
                kept += board.len();
                *end = kept as u32;
            }
            keep(*line)
        });
        self.pairs.truncate(kept);
        self.lines.retain(|&line| keep(line));
    }

    /// Returns the memory that the boards take, in bytes.
    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.pairs) + size_of_val(&*self.ends) + size_of_val(&*self.lines)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &[PrintedPair])> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(_, end)| end));
        self.ends
            .iter()
            .zip(starts)
            .map(|(&(line, end), start)| (line, &self.pairs[start as usize..end as usize]))
    }
}
