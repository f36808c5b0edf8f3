//! Pointing at a square, a cell of an array or a node of the tree.

use crate::engine::describe::{Array, CellId, Holds, Moment};
use crate::engine::{Run, RunDirection, Square, provenance};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Square(Square),
    Cell(CellId),
    /// The squares from the root down to it.
    Node(Vec<Square>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A click asks why, and leaves the keys as they were.
    Clicked,
    /// The arrows move it.
    Why,
    /// It picks what the search is to run until.
    Until(RunDirection),
}

pub struct Pointer {
    pub target: Target,
    pub purpose: Purpose,
}

impl Target {
    /// The step's own square.
    pub fn square(moment: &Moment) -> Target {
        Target::Square(moment.focus.unwrap_or_default())
    }

    /// The flag that refused the step's square, or else a cell that stands for that square.
    pub fn cell(run: &Run, moment: &Moment) -> Target {
        let (search, arrays) = (run.search(), pointable(moment));
        let array = arrays.iter().find(|array| array.flag_line().is_some()).unwrap_or(&arrays[0]);
        let cause = moment.causes.iter().find_map(|cause| cause.cell);
        let cause = cause.filter(|cell| arrays.iter().any(|array| array.name == cell.array));
        let own = moment.focus.and_then(|square| array.cell_of(square, search.order, search.n));
        Target::Cell(cause.or(own).unwrap_or(CellId { array: array.name, index: 0 }))
    }

    /// The same question, of the next kind of thing: board, arrays, tree.
    pub fn next_kind(&self, run: &Run, moment: &Moment) -> Target {
        match self {
            Target::Square(_) => Target::cell(run, moment),
            Target::Cell(_) if run.tree().is_some() => Target::Node(moment.path()),
            Target::Cell(_) | Target::Node(_) => Target::square(moment),
        }
    }

    /// It stops at an edge.
    pub fn moved(&self, run: &Run, moment: &Moment, down: isize, right: isize) -> Option<Target> {
        let n = run.search().n;
        match self {
            Target::Square(square) => square.offset(down, right, n).map(Target::Square),
            Target::Cell(cell) => {
                moved_cell(*cell, &pointable(moment), n, down, right).map(Target::Cell)
            }
            Target::Node(path) if down > 0 => {
                let children = provenance::children(run, path);
                let on_path = moment
                    .path()
                    .get(path.len())
                    .copied()
                    .filter(|_| moment.path().starts_with(path));
                let child = on_path.or(children.first().copied())?;
                Some(Target::Node([path, &[child][..]].concat()))
            }
            Target::Node(path) => {
                let (last, above) = path.split_last()?;
                if down < 0 {
                    return Some(Target::Node(above.to_vec()));
                }
                let siblings = provenance::children(run, above);
                let index = siblings.iter().position(|sibling| sibling == last)?;
                let sibling = *siblings.get(index.checked_add_signed(right)?)?;
                Some(Target::Node([above, &[sibling]].concat()))
            }
        }
    }
}

/// A mask or a set belongs to one call, and is not a cell that anything sets.
fn pointable(moment: &Moment) -> Vec<&Array> {
    moment
        .state
        .arrays
        .iter()
        .filter(|array| !matches!(array.holds, Holds::Masks(_) | Holds::FreeSquares))
        .collect()
}

fn moved_cell(
    cell: CellId,
    arrays: &[&Array],
    n: usize,
    down: isize,
    right: isize,
) -> Option<CellId> {
    let place = arrays.iter().position(|array| array.name == cell.array)?;
    if down == 0 || arrays[place].holds == Holds::Board {
        let index = cell.index.checked_add_signed(down * n as isize + right)?;
        return (index < arrays[place].cells.len()).then_some(CellId { index, ..cell });
    }
    let array = arrays.get(place.checked_add_signed(down)?)?;
    Some(CellId { array: array.name, index: cell.index.min(array.cells.len() - 1) })
}
