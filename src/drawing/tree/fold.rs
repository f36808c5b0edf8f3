//! What stands for the nodes in a picture that has no room for them all.

use super::node::{Fate, Reach, TreeNode};
use nqueens_engine::Square;

#[derive(Clone, Debug, PartialEq)]
pub enum Symbol {
    Queen,
    Solution,
    /// Refused siblings in a row, and how many of them the search has come to.
    Pruned(usize),
    /// A subtree that is not drawn.
    Folded {
        size: Option<u64>,
        has_solution: bool,
        profile: Vec<usize>,
    },
    /// Siblings in a row of which nothing is known yet.
    Untried,
}

/// One thing in the picture. They are listed depth first.
#[derive(Clone, Debug)]
pub struct Item {
    pub symbol: Symbol,
    pub progress: Reach,
    /// Those of the nodes that it stands for.
    pub squares: Vec<Square>,
    pub depth: usize,
    pub parent: Option<usize>,
    /// Whether it lies on the way to a solution that has been found.
    pub leads_to_solution: bool,
    /// Its middle, in columns.
    pub x: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refusals {
    Each,
    /// Neighbours share one symbol.
    Counted,
    LeftOut,
}

/// How much is shown. The path and its siblings always are.
#[derive(Clone, Copy)]
pub struct Detail {
    /// The subtree of the path's node at this depth is opened, down to the depth `bottom`.
    pub top: usize,
    pub bottom: usize,
    pub refusals: Refusals,
}

/// The items for `root`, which stands at `depth`.
pub fn fold(root: &TreeNode, depth: usize, detail: Detail) -> Vec<Item> {
    let mut folder = TreeFolder { detail, items: Vec::new() };
    folder.add(root, depth, None, depth >= detail.top);
    folder.items
}

struct TreeFolder {
    detail: Detail,
    items: Vec<Item>,
}

impl TreeFolder {
    fn add(&mut self, node: &TreeNode, depth: usize, parent: Option<usize>, is_inside: bool) {
        let is_on_path = node.progress >= Reach::OnPath;
        let is_inside = is_inside || (is_on_path && depth >= self.detail.top);
        let is_open = node.progress == Reach::OnPath || (is_inside && depth < self.detail.bottom);
        let has_come = node.progress != Reach::Ahead;
        let is_leaf = node.children.is_empty() && node.size == Some(1);
        let symbol = match node.outcome {
            Fate::Unknown if !is_on_path => Symbol::Untried,
            Fate::Refused => Symbol::Pruned(has_come.into()),
            _ if node.children.is_empty() && node.has_solution && (is_leaf || is_on_path) => {
                if has_come {
                    Symbol::Solution
                } else {
                    Symbol::Queen
                }
            }
            _ if is_on_path || is_leaf || (is_open && !node.children.is_empty()) => Symbol::Queen,
            _ => Symbol::Folded {
                size: node.size,
                has_solution: node.has_solution,
                profile: if is_inside { node.profile() } else { Vec::new() },
            },
        };
        let item = Item {
            symbol,
            progress: node.progress,
            squares: vec![node.square],
            depth,
            parent,
            leads_to_solution: node.has_solution && node.progress == Reach::Done,
            x: 0.0,
        };
        if self.is_left_out(&item) || self.merge(&item) {
            return;
        }
        let index = self.items.len();
        self.items.push(item);
        if is_open {
            for child in &node.children {
                self.add(child, depth + 1, Some(index), is_inside);
            }
        }
    }

    fn is_left_out(&self, item: &Item) -> bool {
        self.detail.refusals == Refusals::LeftOut && matches!(item.symbol, Symbol::Pruned(_))
    }

    /// True if it has become part of the sibling before it.
    fn merge(&mut self, item: &Item) -> bool {
        let is_counting = self.detail.refusals == Refusals::Counted;
        let last = self.items.last_mut().filter(|last| is_counting && last.parent == item.parent);
        let Some(last) = last else { return false };
        match (&mut last.symbol, &item.symbol) {
            (Symbol::Pruned(count), Symbol::Pruned(more)) => *count += more,
            (Symbol::Untried, Symbol::Untried) => {}
            _ => return false,
        }
        last.progress = last.progress.max(item.progress);
        last.squares.extend(&item.squares);
        true
    }
}
