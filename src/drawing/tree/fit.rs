//! Chooses the largest part of the tree that a pane can show clearly. The choice depends only on
//! the first queens of the path, so the picture does not move while the search stays in one
//! subtree.

use super::fold::{DetailLevel, NodeSymbol, RejectionDisplay, TreeItem, collapse_tree};
use super::node::{NodeProgress, TreeNode};
use super::tidy::assign_positions;
use crate::app::TreeExploration;
use nqueens_engine::Square;
use nqueens_text::format_compact;

/// Up to this N, a pixel picture always shows the whole tree, so that the trees of two algorithms
/// can be compared.
const MAX_N_ALWAYS_SHOWN_WHOLE: usize = 4;
/// A small tree is stretched horizontally by at most this factor.
const MAX_STRETCH: f32 = 3.5;
/// A subtree cannot fit if it has more than this many nodes for each text column of the pane, so
/// its layout is not attempted.
const MAX_NODES_PER_COLUMN: f32 = 3.0;

/// Whether the tree is drawn with text cells or with pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenderTarget {
    Cells,
    Pixels,
}

/// The user's influence on which part of the tree is shown.
#[derive(Clone, Copy, Default)]
pub struct TreeViewport<'a> {
    pub exploration: Option<&'a TreeExploration>,
    /// The path to the selected node.
    pub selected: Option<&'a [Square]>,
}

pub struct TreeLayout {
    pub items: Vec<TreeItem>,
    /// The squares of the first item's ancestors, which are not drawn because the pane is too
    /// short.
    above: Vec<Square>,
    /// The shallowest depth that the pane shows.
    pub first_depth: usize,
    /// The deepest depth that the pane has a row for.
    pub last_depth: usize,
    /// The ratio of the available width to the width that the items need.
    pub stretch: f32,
    /// Whether the tree is so compressed that most nodes are drawn only as branches.
    pub is_compressed: bool,
    /// The width of the whole picture in columns, which can exceed the width of the pane.
    width: f32,
    detail: DetailLevel,
}

impl TreeLayout {
    /// Lays out the tree of an `n` by `n` board in a pane of the given size.
    pub fn new(
        root: &TreeNode,
        n: usize,
        medium: RenderTarget,
        (columns, rows): (u16, u16),
        viewport: TreeViewport,
    ) -> TreeLayout {
        let zoomed = viewport.exploration.map_or(&[][..], TreeExploration::zoomed_node);
        let mut path = root.nodes_along(zoomed);
        let zoom_depth = path.len() - 1;
        while let Some(next) = path[path.len() - 1].child_on_path() {
            path.push(next);
        }
        let depths = match medium {
            RenderTarget::Cells => usize::from(rows).div_ceil(2),
            RenderTarget::Pixels => usize::from(rows) * 3 / 4,
        };
        let columns = columns.into();
        let chooser = LayoutChooser { path, zoom_depth, n, medium, columns, depths: depths.max(2) };
        let mut layout = chooser.explored_layout(chooser.best_layout(), viewport);
        layout.pan(viewport, columns);
        layout
    }

    /// Moves a tree that is wider than its pane, so that the node that matters most is in view.
    fn pan(&mut self, viewport: TreeViewport, columns: f32) {
        let spare = columns - self.width;
        let anchor = viewport.exploration.and_then(|exploration| exploration.anchor.as_ref());
        let anchored = anchor.and_then(|anchor| {
            Some((anchor.column + anchor.dragged) as f32 + 0.5 - self.item_at_path(&anchor.node)?.x)
        });
        let selected = viewport.selected.and_then(|path| self.item_at_path(path));
        let current = self.items.iter().find(|item| item.progress == NodeProgress::Current);
        let centred = selected.or(current).map(|item| columns / 2.0 - item.x);
        let shift = match (anchored, centred) {
            // A node that has just been clicked stays under the mouse, even if it opens or closes.
            (Some(shift), _) if selected.is_some() => shift,
            (Some(shift), _) | (_, Some(shift)) if spare < 0.0 => shift.clamp(spare, 0.0),
            _ => spare / 2.0,
        };
        for item in &mut self.items {
            item.x += shift;
        }
    }

    /// Removes the nodes that the search has not reached. They come last in depth-first order.
    pub fn hide_unreached(&mut self) {
        let is_unreached = |item: &TreeItem| item.progress == NodeProgress::NotReached;
        if let Some(first) = self.items.iter().position(is_unreached) {
            self.items.truncate(first.max(1));
        }
    }

    /// Returns the vertical centre of a depth as a fraction of the pane's height. All depths get
    /// the same height.
    pub fn vertical_position(&self, depth: usize) -> f32 {
        ((depth - self.first_depth) as f32 + 0.5) / (self.last_depth - self.first_depth + 1) as f32
    }

    /// Returns the squares on the path from the root to an item.
    pub fn path_to(&self, item: &TreeItem) -> Vec<Square> {
        let ancestors = std::iter::successors(Some(item), |item| Some(&self.items[item.parent?]));
        let mut path: Vec<_> =
            ancestors.filter(|item| item.depth > 0).map(|item| item.squares[0]).collect();
        path.extend(self.above.iter().rev());
        path.reverse();
        path
    }

    /// Returns the item that represents the node at the end of a path.
    pub fn item_at_path(&self, path: &[Square]) -> Option<&TreeItem> {
        let Some((last, above)) = path.split_last() else {
            return self.items.first().filter(|item| item.depth == 0);
        };
        let mut candidates = self.items.iter().filter(|item| item.depth == path.len());
        candidates.find(|item| item.squares.contains(last) && self.path_to(item).starts_with(above))
    }
}

struct LayoutChooser<'a> {
    /// The nodes from the root to the node that is zoomed to, and from there towards the node of
    /// the current step.
    path: Vec<&'a TreeNode>,
    /// The depth of the node that is zoomed to. No shallower node is shown.
    zoom_depth: usize,
    n: usize,
    medium: RenderTarget,
    columns: f32,
    /// The number of tree levels that fit in the pane's height.
    depths: usize,
}

impl LayoutChooser<'_> {
    fn best_layout(&self) -> TreeLayout {
        let expanded = |top, rejections| DetailLevel {
            top,
            bottom: usize::MAX,
            rejections,
            last_explored_depth: None,
        };
        let start = self.zoom_depth;
        let end = self.path.len() - 1;
        let is_in_pixels = self.medium == RenderTarget::Pixels;
        let whole = [RejectionDisplay::Separate, RejectionDisplay::Merged]
            .map(|rejections| expanded(start, rejections));
        if let Some(layout) = whole.into_iter().find_map(|detail| self.layout_if_it_fits(detail)) {
            return layout;
        }
        let is_whole_wanted = end == start || self.n <= MAX_N_ALWAYS_SHOWN_WHOLE;
        if is_in_pixels && is_whole_wanted && self.path[start].size.is_some() {
            return self.lay_out(&self.path[..=start], expanded(start, RejectionDisplay::Hidden));
        }
        let rejections =
            if is_in_pixels { RejectionDisplay::Separate } else { RejectionDisplay::Merged };
        if let Some(layout) =
            (start + 1..=end).find_map(|top| self.layout_if_it_fits(expanded(top, rejections)))
        {
            return layout;
        }
        // No subtree fits, so show only the path, or the root's children if the path is empty.
        let path_only =
            DetailLevel { bottom: end.max(start + 1), ..expanded(end, RejectionDisplay::Merged) };
        for first in (end + 1).saturating_sub(self.depths).max(start)..end {
            let layout = self.lay_out(&self.path[..=first], path_only);
            if layout.stretch >= 1.0 {
                return layout;
            }
        }
        self.lay_out(&self.path[..=end.saturating_sub(1).max(start)], path_only)
    }

    /// Lays the tree out again with the nodes that the user has opened or closed. The amount of
    /// detail stays the same, so that opening a subtree does not collapse another one.
    fn explored_layout(&self, usual: TreeLayout, viewport: TreeViewport) -> TreeLayout {
        let is_explored = viewport.exploration.is_some_and(|user| !user.open_nodes.is_empty());
        if !is_explored && viewport.selected.is_none() {
            return usual;
        }
        let mut ancestors = self.path[..=usual.first_depth].to_vec();
        let selected = self.path[0].nodes_along(viewport.selected.unwrap_or_default());
        let shared = selected.iter().zip(&ancestors).take_while(|(a, b)| std::ptr::eq(**a, **b));
        let shared_depth = shared.count() - 1;
        // Move the top of the picture up or down until the selected node and its children fit.
        if viewport.selected.is_some() && shared_depth >= self.zoom_depth {
            let depth = selected.len() - 1;
            let deepest = if selected[depth].is_open == Some(true) { depth + 1 } else { depth };
            let first = shared_depth.max((deepest + 1).saturating_sub(self.depths));
            ancestors = selected[..=first].to_vec();
        }
        let depths = self.depths.max(usual.last_depth - usual.first_depth + 1);
        let last_explored_depth = Some(ancestors.len() - 1 + depths - 1);
        self.lay_out(&ancestors, DetailLevel { last_explored_depth, ..usual.detail })
    }

    /// Lays out the tree with the given amount of detail, or returns `None` if it does not fit. The
    /// top levels of the tree are left out if the expanded subtree needs their room.
    fn layout_if_it_fits(&self, detail: DetailLevel) -> Option<TreeLayout> {
        let expanded = self.path[detail.top];
        if expanded.size? as f32 > MAX_NODES_PER_COLUMN * self.columns {
            return None;
        }
        let bottom = (detail.top + expanded.queens_per_depth().len() + 1).min(self.n);
        let first = (bottom + 1).saturating_sub(self.depths).max(self.zoom_depth);
        let is_short_enough =
            first <= detail.top && first < (self.path.len() - 1).max(self.zoom_depth + 1);
        if !is_short_enough {
            return None;
        }
        let layout = self.lay_out(&self.path[..=first], detail);
        if layout.stretch >= 1.0 { Some(layout) } else { None }
    }

    /// Lays out the subtree of the last node of `ancestors`, a path that starts at the root.
    fn lay_out(&self, ancestors: &[&TreeNode], detail: DetailLevel) -> TreeLayout {
        let first = ancestors.len() - 1;
        let mut items = collapse_tree(ancestors[first], first, detail);
        let width = assign_positions(&mut items, |item| self.item_width(item));
        let stretch = (self.columns / width).min(MAX_STRETCH);
        let is_compressed = detail.rejections == RejectionDisplay::Hidden && stretch < 1.0;
        // A compressed tree is scaled down to fit the pane. Any other tree that is too wide is
        // cropped.
        let scale = if is_compressed { stretch } else { stretch.max(1.0) };
        for item in &mut items {
            item.x *= scale;
        }

        let deepest = items.iter().map(|item| item.depth).max().unwrap_or(first);
        let last = self.n.min(first + self.depths - 1).max(deepest);
        let above = ancestors.iter().take(first).skip(1).map(|node| node.square).collect();
        TreeLayout {
            items,
            above,
            first_depth: first,
            last_depth: last,
            stretch,
            is_compressed,
            width: width * scale,
            detail,
        }
    }

    /// Returns an item's width in columns, including a gap. The width does not depend on the
    /// search's progress.
    fn item_width(&self, item: &TreeItem) -> f32 {
        let digits = |count: u64| format_compact(count).len() as f32;
        let label_width = if self.n > 9 { 2.0 } else { 1.0 };
        let count = item.squares.len() as u64;
        match (self.medium, &item.symbol) {
            (RenderTarget::Cells, NodeSymbol::Queen | NodeSymbol::Solution) => 1.0 + label_width,
            (RenderTarget::Cells, NodeSymbol::Pruned(_)) if count > 1 => 2.0 + digits(count),
            (RenderTarget::Cells, NodeSymbol::Pruned(_) | NodeSymbol::Untried) => 2.0,
            (RenderTarget::Cells, NodeSymbol::Collapsed { size, .. }) => {
                2.0 + size.map_or(0.0, digits)
            }
            (RenderTarget::Pixels, NodeSymbol::Queen | NodeSymbol::Solution) => {
                1.4 + 0.4 * label_width
            }
            (RenderTarget::Pixels, NodeSymbol::Pruned(_)) if count > 1 => 1.4 + 0.8 * digits(count),
            (RenderTarget::Pixels, NodeSymbol::Pruned(_) | NodeSymbol::Untried) => 0.95,
            (RenderTarget::Pixels, NodeSymbol::Collapsed { size, .. }) => {
                (0.5 + 0.8 * size.map_or(0.0, digits)).max(2.0)
            }
        }
    }
}
