//! One way in which a program might keep its queens, and what each call then stands for.

use std::sync::Arc;

use super::recursion::SearchCall;
use crate::analysis::trace::Trace;
use nqueens_engine::describe::Value;

/// A level, and a choice within it. Either may be off the board.
pub type Pick = (i64, i64);

#[derive(Clone, Debug, PartialEq)]
pub struct Holder {
    pub name: Arc<str>,
    pub shape: Storage,
    /// What its first choice is called: 0 or 1.
    pub base: i64,
    /// Whether the caller of the outermost call has placed a queen already.
    pub is_first_placed: bool,
    /// Whether the levels are filled from the last down.
    pub is_descending: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Storage {
    /// A cell for each level, from index `first`. If the cells are pairs, `part` is the choice.
    List { first: i64, part: Option<i64> },
    /// A cell for each square. The level is its first index, unless it is transposed.
    Grid { is_transposed: bool },
    /// A number that the caller has as it calls. `level` is another, where it picks its levels.
    Counter { is_bit: bool, level: Option<Arc<str>> },
    /// A number that the call is given.
    Argument { level: Option<Arc<str>> },
    /// A mask that the call is given, with one bit more than its caller was.
    Mask,
    /// A list that is used as a stack of queens, with no calls to go by.
    Pile,
}

impl Storage {
    pub fn has_cells(&self) -> bool {
        matches!(self, Storage::List { .. } | Storage::Grid { .. })
    }
}

impl Holder {
    /// How many queens stand when a call at this depth begins, its own included.
    pub fn queens_at(&self, depth: usize) -> usize {
        depth + usize::from(self.is_first_placed)
    }

    /// The level of the queen who has so many before her.
    pub fn level(&self, before: usize, n: usize) -> i64 {
        if self.is_descending { n as i64 - 1 - before as i64 } else { before as i64 }
    }

    /// The newest queen of a call. `earlier` are the picks of the calls that its caller has made.
    pub fn pick(
        &self,
        trace: &Trace,
        (nodes, node): (&[SearchCall], &SearchCall),
        earlier: &[Pick],
        n: usize,
    ) -> Option<Pick> {
        let (call, instant) = (node.call, trace.calls[node.call].start);
        let level = self.level(self.queens_at(node.depth).checked_sub(1)?, n);
        let number = |name: &str, call: usize| trace.calls[call].variable(name)?.at(instant)?.int();
        match &self.shape {
            Storage::List { first, part } => {
                let cell = trace.value(&self.name, call, instant)?.at(level + first)?;
                let choice = if let Some(part) = part { cell.at(*part)? } else { cell };
                Some((level, choice.int()?.saturating_sub(self.base)))
            }
            Storage::Grid { is_transposed } => {
                let grid = trace.value(&self.name, call, instant)?;
                let marked = self.marked(grid, level, *is_transposed, n)?;
                // A program that does not clear its board has its earlier queens there too.
                match marked
                    .iter()
                    .filter(|&&choice| !earlier.contains(&(level, choice)))
                    .collect::<Vec<_>>()[..]
                {
                    [&choice] => Some((level, choice)),
                    _ => None,
                }
            }
            Storage::Counter { .. } => {
                let caller = trace.calls[call].parent?;
                let value = number(&self.name, caller)
                    .or_else(|| trace.value(&self.name, caller, instant)?.int());
                self.pick_of(value?, level, |name| number(name, caller))
            }
            Storage::Argument { .. } => {
                self.pick_of(number(&self.name, call)?, level, |name| number(name, call))
            }
            Storage::Pile => None,
            Storage::Mask => {
                let bit = number(&self.name, call)? ^ number(&self.name, nodes[node.parent?].call)?;
                (bit.count_ones() == 1).then(|| (level, bit.trailing_zeros().into()))
            }
        }
    }

    /// What one number stands for. `number` gives the variables beside it.
    pub fn pick_of(
        &self,
        value: i64,
        usual_level: i64,
        number: impl Fn(&str) -> Option<i64>,
    ) -> Option<Pick> {
        let level = match &self.shape {
            Storage::Counter { level: Some(name), .. }
            | Storage::Argument { level: Some(name) } => number(name)?.saturating_sub(self.base),
            _ => usual_level,
        };
        if let Storage::Counter { is_bit: true, .. } = self.shape {
            return (value != 0).then(|| (level, value.trailing_zeros().into()));
        }
        Some((level, value.saturating_sub(self.base)))
    }

    /// The choices of a level at which a grid does not hold what it mostly holds.
    fn marked(&self, grid: &Value, level: i64, is_transposed: bool, n: usize) -> Option<Vec<i64>> {
        let rows: Vec<Value> = (0..n as i64).map_while(|row| grid.at(row + self.base)).collect();
        let cell = |row: i64, col: i64| rows.get(usize::try_from(row).ok()?)?.at(col + self.base);
        let cells: Vec<Value> =
            (0..(n * n) as i64).filter_map(|at| cell(at / n as i64, at % n as i64)).collect();
        let count = |value: &&Value| cells.iter().filter(|cell| cell == value).count();
        let blank = cells.iter().take(n + 1).max_by_key(count)?;
        let is_marked = |&choice: &i64| {
            let held = if is_transposed { cell(choice, level) } else { cell(level, choice) };
            held.is_some_and(|held| held != *blank)
        };
        Some((0..n as i64).filter(is_marked).collect())
    }

    /// The pick of each of the first `most` nodes.
    pub fn picks(
        &self,
        trace: &Trace,
        nodes: &[SearchCall],
        most: usize,
        n: usize,
    ) -> Vec<Option<Pick>> {
        let mut picks: Vec<Option<Pick>> = Vec::new();
        for (index, node) in nodes.iter().enumerate().take(most) {
            let earlier = earlier_picks(nodes, &picks, index);
            picks.push(self.pick(trace, (nodes, node), &earlier, n));
        }
        picks
    }
}

/// The picks of the calls that a node's caller made just before it.
pub fn earlier_picks(nodes: &[SearchCall], picks: &[Option<Pick>], node: usize) -> Vec<Pick> {
    const ENOUGH: usize = 64;
    let picked = |&other: &usize| picks[other];
    match nodes[node].parent {
        Some(parent) => {
            let siblings = &nodes[parent].children;
            let before = &siblings[..siblings.partition_point(|&other| other < node)];
            before.iter().rev().take(ENOUGH).filter_map(picked).collect()
        }
        None => {
            let roots = (0..node).rev().filter(|&other| nodes[other].depth == 0);
            roots.take(ENOUGH).filter_map(|other| picked(&other)).collect()
        }
    }
}
