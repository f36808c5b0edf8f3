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
    /// Every line that went into one, in order.
    pub lines: Vec<u32>,
}

impl Boards {
    pub fn push(&mut self, line: u32, pairs: impl IntoIterator<Item = Pair>) {
        self.pairs.extend(pairs);
        self.ends.push((line, self.pairs.len() as u32));
        self.take_line(line);
    }

    pub fn take_line(&mut self, line: u32) {
        if self.lines.last() < Some(&line) {
            self.lines.push(line);
        }
    }

    /// Keeps the boards on the lines that pass. It is for forms that have no board on two lines.
    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        let (mut start, mut kept) = (0, 0);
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

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.pairs) + size_of_val(&*self.ends) + size_of_val(&*self.lines)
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
