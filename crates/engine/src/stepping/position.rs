//! A position in a run, precise to one line of code.

/// A position in a run. Positions sort in execution order. The last line of a step completes that
/// step, so its position has that step's number and `line` 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunPosition {
    /// The number of completed steps.
    pub step: u64,
    /// The number of code lines that have run since the last completed step.
    pub line: usize,
}

impl RunPosition {
    pub fn at_step(step: u64) -> RunPosition {
        RunPosition { step, line: 0 }
    }

    /// Returns the number of the step that this line of code belongs to.
    pub fn containing_step(self) -> u64 {
        if self.line > 0 { self.step + 1 } else { self.step }
    }
}
