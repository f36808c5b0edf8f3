//! Describes a variable in which a program might store its queens, and reads each call's queen from
//! that variable.

use std::sync::Arc;

use super::recursion::SearchCall;
use crate::analysis::trace::Trace;
use nqueens_engine::describe::Value;

/// A level, and the choice of a square within that level. Either number may be off the board.
pub type Placement = (i64, i64);

#[derive(Clone, Debug, PartialEq)]
pub struct QueenVariable {
    pub name: Arc<str>,
    pub shape: QueenRepresentation,
    /// The number that the program uses for the first square of a level: 0 or 1.
    pub base: i64,
    /// Whether the caller of the outermost call has placed a queen already.
    pub is_first_placed: bool,
    /// Whether the levels are filled from last to first.
    pub is_descending: bool,
}

/// How a variable represents the queens.
#[derive(Clone, Debug, PartialEq)]
pub enum QueenRepresentation {
    /// A list with one element for each level, starting at index `first`. If the elements are
    /// pairs, `part` says which half holds the queen's position within its level.
    List { first: i64, part: Option<i64> },
    /// A grid with one element for each square. The first index is the level, unless the grid is
    /// transposed.
    Grid { is_transposed: bool },
    /// A number in the caller, such as its loop variable. If the program chooses its own levels,
    /// `level` names the variable that holds the level.
    Counter { is_bit: bool, level: Option<Arc<str>> },
    /// A number that is passed to the call as an argument.
    Argument { level: Option<Arc<str>> },
    /// A bit mask that is passed to the call, and differs by one bit from the caller's mask.
    Mask,
    /// A list of queens in an iterative search, which has no recursive calls to follow.
    Iterative,
}

impl QueenRepresentation {
    pub fn is_array(&self) -> bool {
        matches!(self, QueenRepresentation::List { .. } | QueenRepresentation::Grid { .. })
    }
}

impl QueenVariable {
    /// Returns the number of queens on the board when a call at this depth begins, including the
    /// queen that the call was made for.
    pub fn queen_count_at_depth(&self, depth: usize) -> usize {
        if self.is_first_placed { depth + 1 } else { depth }
    }

    /// Returns the level of the queen that is placed after `before` other queens.
    pub fn level(&self, before: usize, n: usize) -> i64 {
        if self.is_descending { n as i64 - 1 - before as i64 } else { before as i64 }
    }

    /// Reads the newest queen of a call. `earlier` holds the queens of the earlier calls made by
    /// the same caller.
    pub fn read_placement(
        &self,
        trace: &Trace,
        nodes: &[SearchCall],
        node: &SearchCall,
        earlier: &[Placement],
        n: usize,
    ) -> Option<Placement> {
        let call = node.call;
        let instant = trace.calls[call].start;
        let level = self.level(self.queen_count_at_depth(node.depth).checked_sub(1)?, n);
        let number =
            |name: &str, call: usize| trace.calls[call].variable(name)?.at(instant)?.as_int();
        match &self.shape {
            QueenRepresentation::List { first, part } => {
                let cell = trace.value(&self.name, call, instant)?.get(level + first)?;
                let choice = if let Some(part) = part { cell.get(*part)? } else { cell };
                Some((level, choice.as_int()?.saturating_sub(self.base)))
            }
            QueenRepresentation::Grid { is_transposed } => {
                let grid = trace.value(&self.name, call, instant)?;
                let mut marked =
                    self.occupied_positions_in_level(grid, level, *is_transposed, n)?;
                // A program that never clears its board still has its earlier queens marked.
                marked.retain(|&choice| !earlier.contains(&(level, choice)));
                match marked[..] {
                    [choice] => Some((level, choice)),
                    _ => None,
                }
            }
            QueenRepresentation::Counter { .. } => {
                let caller = trace.calls[call].parent?;
                let value = number(&self.name, caller)
                    .or_else(|| trace.value(&self.name, caller, instant)?.as_int());
                self.placement_from_number(value?, level, |name| number(name, caller))
            }
            QueenRepresentation::Argument { .. } => {
                self.placement_from_number(number(&self.name, call)?, level, |name| {
                    number(name, call)
                })
            }
            QueenRepresentation::Iterative => None,
            QueenRepresentation::Mask => {
                let bit = number(&self.name, call)? ^ number(&self.name, nodes[node.parent?].call)?;
                (bit.count_ones() == 1).then(|| (level, bit.trailing_zeros().into()))
            }
        }
    }

    /// Interprets a number as a placement. `number` looks up the other variables of the same call.
    pub fn placement_from_number(
        &self,
        value: i64,
        usual_level: i64,
        number: impl Fn(&str) -> Option<i64>,
    ) -> Option<Placement> {
        let level = match &self.shape {
            QueenRepresentation::Counter { level: Some(name), .. }
            | QueenRepresentation::Argument { level: Some(name) } => {
                number(name)?.saturating_sub(self.base)
            }
            _ => usual_level,
        };
        if let QueenRepresentation::Counter { is_bit: true, .. } = self.shape {
            return (value != 0).then(|| (level, value.trailing_zeros().into()));
        }
        Some((level, value.saturating_sub(self.base)))
    }

    /// Returns the positions within a level at which a grid differs from its most common value,
    /// which is taken to mean an empty square.
    fn occupied_positions_in_level(
        &self,
        grid: &Value,
        level: i64,
        is_transposed: bool,
        n: usize,
    ) -> Option<Vec<i64>> {
        let rows: Vec<Value> = (0..n as i64).map_while(|row| grid.get(row + self.base)).collect();
        let cell = |row: i64, col: i64| rows.get(usize::try_from(row).ok()?)?.get(col + self.base);
        let cells: Vec<Value> =
            (0..(n * n) as i64).filter_map(|at| cell(at / n as i64, at % n as i64)).collect();
        let count = |value: &&Value| cells.iter().filter(|cell| cell == value).count();
        let blank = cells.iter().take(n + 1).max_by_key(count)?;
        let is_marked = |&choice: &i64| {
            let value = if is_transposed { cell(choice, level) } else { cell(level, choice) };
            value.is_some_and(|value| value != *blank)
        };
        Some((0..n as i64).filter(is_marked).collect())
    }

    /// Reads the placement of each of the first `limit` nodes.
    pub fn read_placements(
        &self,
        trace: &Trace,
        nodes: &[SearchCall],
        limit: usize,
        n: usize,
    ) -> Vec<Option<Placement>> {
        let mut placements: Vec<Option<Placement>> = Vec::new();
        for (index, node) in nodes.iter().enumerate().take(limit) {
            let earlier = earlier_sibling_placements(nodes, &placements, index);
            placements.push(self.read_placement(trace, nodes, node, &earlier, n));
        }
        placements
    }
}

/// Returns the placements of a node's most recent earlier siblings.
pub fn earlier_sibling_placements(
    nodes: &[SearchCall],
    placements: &[Option<Placement>],
    node: usize,
) -> Vec<Placement> {
    const MAX_SIBLINGS: usize = 64;
    let placement_of = |&other: &usize| placements[other];
    match nodes[node].parent {
        Some(parent) => {
            let siblings = &nodes[parent].children;
            let before = &siblings[..siblings.partition_point(|&other| other < node)];
            before.iter().rev().take(MAX_SIBLINGS).filter_map(placement_of).collect()
        }
        None => {
            let roots = (0..node).rev().filter(|&other| nodes[other].depth == 0);
            roots.take(MAX_SIBLINGS).filter_map(|other| placement_of(&other)).collect()
        }
    }
}
