//! The boards of one output, as they were printed.

/// A row and a column as printed, or a level and a choice. Anything far off the board is clamped.
pub type Pair = [i8; 2];

pub fn clamp(number: i64) -> i8 {
    number.clamp(-99, 99) as i8
}

/// Boards of any number of queens, one after another in one allocation.
#[derive(Default)]
pub struct Boards {
    pub pairs: Vec<Pair>,
    /// For each board, its first line and the end of its pairs.
    ends: Vec<(u32, u32)>,
    /// Every line that went into one.
    pub lines: Vec<u32>,
}

impl Boards {
    pub fn push(&mut self, line: u32, pairs: impl IntoIterator<Item = Pair>) {
        self.pairs.extend(pairs);
        self.ends.push((line, self.pairs.len() as u32));
        self.take_line(line);
    }

    pub fn take_line(&mut self, line: u32) {
        if self.lines.last() != Some(&line) {
            self.lines.push(line);
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &[Pair])> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(_, end)| end));
        self.ends
            .iter()
            .zip(starts)
            .map(|(&(line, end), start)| (line, &self.pairs[start as usize..end as usize]))
    }
}
