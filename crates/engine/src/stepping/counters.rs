//! The events so far, by kind.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub steps: u64,
    pub tests: u64,
    pub placed: u64,
    pub removed: u64,
    pub solutions: u64,
}
