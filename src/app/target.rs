//! What can be pointed at: a square, a cell of an array, a node of the tree or a line of code.

use nqueens_engine::describe::{AccessKind, Array, ArrayKind, ElementId, Snapshot};
use nqueens_engine::{RemovableLine, Run, Square, provenance};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Square(Square),
    Cell(ElementId),
    /// The squares from the root down to it.
    Node(Vec<Square>),
    Line(RemovableLine),
}

impl Target {
    /// The step's own square.
    pub fn square(moment: &Snapshot) -> Target {
        Target::Square(moment.focus.unwrap_or_default())
    }

    /// The flag that refused the step's square, or else a cell that stands for that square.
    pub fn cell(run: &Run, moment: &Snapshot) -> Option<Target> {
        let (search, arrays) = (run.search(), pointable(moment));
        let array = arrays.iter().find(|array| array.flag_line().is_some()).or(arrays.first())?;
        let cause = moment.causes.iter().find_map(|cause| cause.cell);
        let cause = cause.filter(|cell| arrays.iter().any(|array| array.name == cell.array));
        let own = moment.focus.and_then(|square| array.element_of(square, search.order, search.n));
        let written = moment
            .accessed_elements(AccessKind::Write)
            .next()
            .filter(|_| matches!(array.kind, ArrayKind::Traced(_)));
        Some(Target::Cell(
            cause.or(own).or(written).unwrap_or(ElementId { array: array.name, index: 0 }),
        ))
    }

    /// The same question, of the next kind of thing: board, arrays, tree.
    pub fn next_kind(&self, run: &Run, moment: &Snapshot) -> Target {
        let node = || run.tree().map(|_| Target::Node(moment.path()));
        let next = match self {
            Target::Square(_) => Target::cell(run, moment).or_else(node),
            Target::Cell(_) => node(),
            Target::Node(_) | Target::Line(_) => None,
        };
        next.unwrap_or(Target::square(moment))
    }

    /// It stops at an edge.
    pub fn moved(&self, run: &Run, moment: &Snapshot, down: isize, right: isize) -> Option<Target> {
        let n = run.search().n;
        match self {
            Target::Square(square) => square.offset(down, right, n).map(Target::Square),
            Target::Cell(cell) => {
                moved_cell(*cell, &pointable(moment), n, down, right).map(Target::Cell)
            }
            Target::Line(line) => {
                let lines = run.search().removable_lines();
                let place = lines.iter().position(|other| other == line)?;
                lines.get(place.checked_add_signed(down)?).copied().map(Target::Line)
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
fn pointable(moment: &Snapshot) -> Vec<&Array> {
    moment
        .state
        .arrays
        .iter()
        .filter(|array| !matches!(array.kind, ArrayKind::Masks(_) | ArrayKind::FreeSquares))
        .collect()
}

fn moved_cell(
    cell: ElementId,
    arrays: &[&Array],
    n: usize,
    down: isize,
    right: isize,
) -> Option<ElementId> {
    let place = arrays.iter().position(|array| array.name == cell.array)?;
    let row = arrays[place].columns(n).unwrap_or(arrays[place].elements.len());
    let index = cell.index.checked_add_signed(down * row as isize + right);
    let within = index.filter(|&index| index < arrays[place].elements.len());
    if down == 0 || within.is_some() {
        return within.map(|index| ElementId { index, ..cell });
    }
    let array = arrays.get(place.checked_add_signed(down)?)?;
    Some(ElementId { array: array.name, index: cell.index.min(array.elements.len() - 1) })
}
