//! The most of a tree that a pane can show clearly. The choice depends on the first queens of the
//! path alone, so the picture stands still while the search is in one subtree.

use super::fold::{Detail, Item, Refusals, Symbol, fold};
use super::node::{Reach, TreeNode};
use super::tidy::arrange;
use nqueens_engine::Square;
use nqueens_text::compact;

/// Up to this N a tree in pixels is always whole, so that those of two algorithms can be compared.
const LARGEST_ALWAYS_WHOLE: usize = 4;
/// A small tree is spread out by no more than this.
const MAX_STRETCH: f32 = 3.5;
/// A subtree with more nodes than this for each column cannot fit, and is not tried.
const MAX_NODES_A_COLUMN: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Cells,
    Pixels,
}

pub struct TreeLayout {
    pub items: Vec<Item>,
    /// The queens above the first item, for whom there is no room.
    above: Vec<Square>,
    /// The depths that share the pane's height.
    pub first: usize,
    pub last: usize,
    /// How much more room each item has than it needs.
    pub stretch: f32,
    /// Whether it has been squeezed until it is lines alone.
    pub is_bare: bool,
}

impl TreeLayout {
    /// For a pane of so many `columns` and `rows`, and a board of size `n`.
    pub fn new(root: &TreeNode, n: usize, medium: Medium, columns: u16, rows: u16) -> TreeLayout {
        let mut path = vec![root];
        while let Some(next) =
            path[path.len() - 1].children.iter().find(|child| child.progress >= Reach::OnPath)
        {
            path.push(next);
        }
        let depths = match medium {
            Medium::Cells => usize::from(rows).div_ceil(2),
            Medium::Pixels => usize::from(rows) * 3 / 4,
        };
        Fitter { path, n, medium, columns: columns.into(), depths: depths.max(2) }.best()
    }

    /// The middle of a depth, as a part of the pane's height, where the depths share it evenly.
    pub fn down(&self, depth: usize) -> f32 {
        ((depth - self.first) as f32 + 0.5) / (self.last - self.first + 1) as f32
    }

    /// The squares from the root down to an item.
    pub fn path_to(&self, item: &Item) -> Vec<Square> {
        let upwards = std::iter::successors(Some(item), |item| Some(&self.items[item.parent?]));
        let mut path: Vec<_> =
            upwards.filter(|item| item.depth > 0).map(|item| item.squares[0]).collect();
        path.extend(self.above.iter().rev());
        path.reverse();
        path
    }

    /// The item that stands for the node at the end of a path.
    pub fn item_for(&self, path: &[Square]) -> Option<&Item> {
        let Some((last, above)) = path.split_last() else {
            return self.items.first().filter(|item| item.depth == 0);
        };
        let mut candidates = self.items.iter().filter(|item| item.depth == path.len());
        candidates.find(|item| item.squares.contains(last) && self.path_to(item).starts_with(above))
    }
}

struct Fitter<'a> {
    /// From the root to the step's node.
    path: Vec<&'a TreeNode>,
    n: usize,
    medium: Medium,
    columns: f32,
    /// How many depths the pane has room for.
    depths: usize,
}

impl Fitter<'_> {
    fn best(&self) -> TreeLayout {
        let opened = |top, refusals| Detail { top, bottom: usize::MAX, refusals };
        let (end, is_in_pixels) = (self.path.len() - 1, self.medium == Medium::Pixels);
        let whole = [Refusals::Each, Refusals::Counted].map(|refusals| opened(0, refusals));
        if let Some(layout) = whole.into_iter().find_map(|detail| self.attempt(detail)) {
            return layout;
        }
        let is_whole_wanted = end == 0 || self.n <= LARGEST_ALWAYS_WHOLE;
        if is_in_pixels && is_whole_wanted && self.path[0].size.is_some() {
            return self.lay_out(0, opened(0, Refusals::LeftOut));
        }
        let refusals = if is_in_pixels { Refusals::Each } else { Refusals::Counted };
        if let Some(layout) = (1..=end).find_map(|top| self.attempt(opened(top, refusals))) {
            return layout;
        }
        // Only the path is left, or the children of the root where there is none.
        let bare = Detail { top: end, bottom: end.max(1), refusals: Refusals::Counted };
        let firsts = (end + 1).saturating_sub(self.depths)..end;
        let fitting = firsts.map(|first| self.lay_out(first, bare)).find(|it| it.stretch >= 1.0);
        fitting.unwrap_or_else(|| self.lay_out(end.saturating_sub(1), bare))
    }

    /// `None` if it does not fit. Depths above the opened subtree give way to those in it.
    fn attempt(&self, detail: Detail) -> Option<TreeLayout> {
        let opened = self.path[detail.top];
        if opened.size? as f32 > MAX_NODES_A_COLUMN * self.columns {
            return None;
        }
        let bottom = (detail.top + opened.profile().len() + 1).min(self.n);
        let first = (bottom + 1).saturating_sub(self.depths);
        let is_short_enough = first <= detail.top && first < self.path.len().max(2) - 1;
        is_short_enough.then(|| self.lay_out(first, detail)).filter(|layout| layout.stretch >= 1.0)
    }

    fn lay_out(&self, first: usize, detail: Detail) -> TreeLayout {
        let mut items = fold(self.path[first], first, detail);
        let width = arrange(&mut items, |item| self.width_of(item));
        let stretch = (self.columns / width).min(MAX_STRETCH);
        let is_bare = detail.refusals == Refusals::LeftOut && stretch < 1.0;
        // What else is too wide is cut off, with the step's node kept in view.
        let scale = if is_bare { stretch } else { stretch.max(1.0) };
        let spare = self.columns - width * scale;
        let current = items.iter().find(|item| item.progress == Reach::Current);
        let shift = match current {
            Some(item) if spare < 0.0 => (self.columns / 2.0 - item.x * scale).clamp(spare, 0.0),
            _ => spare / 2.0,
        };
        items.iter_mut().for_each(|item| item.x = item.x * scale + shift);

        let deepest = items.iter().map(|item| item.depth).max().unwrap_or(first);
        let last = self.n.min(first + self.depths - 1).max(deepest);
        let above = self.path.iter().take(first).skip(1).map(|node| node.square).collect();
        TreeLayout { items, above, first, last, stretch, is_bare }
    }

    /// In columns, with a gap. It does not depend on how far the search has come.
    fn width_of(&self, item: &Item) -> f32 {
        let digits = |count: u64| compact(count).len() as f32;
        let (choice, count) = (if self.n > 9 { 2.0 } else { 1.0 }, item.squares.len() as u64);
        match (self.medium, &item.symbol) {
            (Medium::Cells, Symbol::Queen | Symbol::Solution) => 1.0 + choice,
            (Medium::Cells, Symbol::Pruned(_)) if count > 1 => 2.0 + digits(count),
            (Medium::Cells, Symbol::Pruned(_) | Symbol::Untried) => 2.0,
            (Medium::Cells, Symbol::Folded { size, .. }) => 2.0 + size.map_or(0.0, digits),
            (Medium::Pixels, Symbol::Queen | Symbol::Solution) => 1.4 + 0.4 * choice,
            (Medium::Pixels, Symbol::Pruned(_)) if count > 1 => 1.4 + 0.8 * digits(count),
            (Medium::Pixels, Symbol::Pruned(_) | Symbol::Untried) => 0.95,
            (Medium::Pixels, Symbol::Folded { size, .. }) => {
                (0.5 + 0.8 * size.map_or(0.0, digits)).max(2.0)
            }
        }
    }
}
