//! A place in a run, to the line.

/// Spots are in the order of the run. The last line of a step is that step's own spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    /// The steps that are done.
    pub step: u64,
    /// The lines that have run since.
    pub line: usize,
}

impl Spot {
    pub fn at(step: u64) -> Spot {
        Spot { step, line: 0 }
    }

    /// The step that this line belongs to.
    pub fn whole_step(self) -> u64 {
        self.step + u64::from(self.line > 0)
    }
}
