//! The number of events of each kind that a run has produced so far.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub steps: u64,
    pub tests: u64,
    pub placed: u64,
    pub removed: u64,
    pub solutions: u64,
}
