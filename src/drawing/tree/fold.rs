//! Collapses nodes and subtrees into symbols when the picture has no room for every node.

use super::node::{NodeProgress, NodeStatus, TreeNode};
use nqueens_engine::Square;

#[derive(Clone, Debug, PartialEq)]
pub enum NodeSymbol {
    Queen,
    Solution,
    /// One symbol for a run of adjacent rejected siblings. The value is how many of them the search
    /// has reached so far.
    Pruned(usize),
    /// A collapsed subtree, whose nodes are not drawn.
    Collapsed {
        size: Option<u64>,
        has_solution: bool,
        profile: Vec<usize>,
    },
    /// Consecutive siblings about which nothing is known yet.
    Untried,
}

/// One symbol in the picture of the tree. Items are listed in depth-first order.
#[derive(Clone, Debug)]
pub struct TreeItem {
    pub symbol: NodeSymbol,
    pub progress: NodeProgress,
    /// The squares of the nodes that this item represents.
    pub squares: Vec<Square>,
    pub depth: usize,
    pub parent: Option<usize>,
    /// Whether this item is on the path to a solution that has already been found.
    pub leads_to_solution: bool,
    /// The horizontal position of the item's centre, in columns.
    pub x: f32,
}

/// How the picture shows rejected squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RejectionDisplay {
    Separate,
    /// Consecutive rejected siblings share one symbol.
    Merged,
    Hidden,
}

/// How much of the tree is shown. The nodes on the current path and their siblings are always
/// shown.
#[derive(Clone, Copy)]
pub struct DetailLevel {
    /// The depth of the node on the current path whose subtree is expanded.
    pub top: usize,
    /// The depth down to which the subtree is expanded.
    pub bottom: usize,
    pub rejections: RejectionDisplay,
    /// If this is given, the nodes above this depth are open or closed as the user has set them,
    /// and no deeper node is shown.
    pub last_explored_depth: Option<usize>,
}

/// Returns the items that represent the subtree of `root`, which is at the given depth.
pub fn collapse_tree(root: &TreeNode, depth: usize, detail: DetailLevel) -> Vec<TreeItem> {
    let mut collector = TreeItemCollector { detail, items: Vec::new() };
    collector.add_subtree(root, depth, None, depth >= detail.top);
    collector.items
}

struct TreeItemCollector {
    detail: DetailLevel,
    items: Vec<TreeItem>,
}

impl TreeItemCollector {
    fn add_subtree(
        &mut self,
        node: &TreeNode,
        depth: usize,
        parent: Option<usize>,
        is_in_expanded_subtree: bool,
    ) {
        let is_on_path = node.progress >= NodeProgress::OnPath;
        let is_in_expanded_subtree =
            is_in_expanded_subtree || (is_on_path && depth >= self.detail.top);
        let is_expanded_by_default = node.progress == NodeProgress::OnPath
            || (is_in_expanded_subtree && depth < self.detail.bottom);
        let is_expanded = match self.detail.last_explored_depth {
            Some(last) => depth < last && node.is_open.unwrap_or(is_expanded_by_default),
            None => is_expanded_by_default,
        };
        let hides_path = is_on_path && is_expanded_by_default && !is_expanded;
        let is_reached = node.progress != NodeProgress::NotReached;
        let is_leaf = node.children.is_empty() && node.size == Some(1);
        let is_solution = node.children.is_empty() && node.has_solution && (is_leaf || is_on_path);
        let shows_children = is_expanded && !node.children.is_empty();
        let symbol = if node.status == NodeStatus::Unknown && !is_on_path {
            NodeSymbol::Untried
        } else if node.status == NodeStatus::Rejected {
            NodeSymbol::Pruned(if is_reached { 1 } else { 0 })
        } else if is_solution && is_reached {
            NodeSymbol::Solution
        } else if hides_path && !node.children.is_empty() {
            NodeSymbol::Collapsed { size: None, has_solution: false, profile: Vec::new() }
        } else if is_on_path || is_leaf || shows_children {
            NodeSymbol::Queen
        } else {
            NodeSymbol::Collapsed {
                size: node.size,
                has_solution: node.has_solution,
                profile: if is_in_expanded_subtree { node.queens_per_depth() } else { Vec::new() },
            }
        };
        let item = TreeItem {
            symbol,
            progress: node.progress,
            squares: vec![node.square],
            depth,
            parent,
            leads_to_solution: node.has_solution && node.progress == NodeProgress::Done,
            x: 0.0,
        };
        if self.is_hidden(&item) || self.merge_into_previous(&item) {
            return;
        }
        let index = self.items.len();
        self.items.push(item);
        if is_expanded {
            for child in &node.children {
                self.add_subtree(child, depth + 1, Some(index), is_in_expanded_subtree);
            }
        }
    }

    fn is_hidden(&self, item: &TreeItem) -> bool {
        self.detail.rejections == RejectionDisplay::Hidden
            && matches!(item.symbol, NodeSymbol::Pruned(_))
    }

    /// Merges an item into its previous sibling if possible, and returns whether it did.
    fn merge_into_previous(&mut self, item: &TreeItem) -> bool {
        if self.detail.rejections != RejectionDisplay::Merged {
            return false;
        }
        let Some(last) = self.items.last_mut() else { return false };
        if last.parent != item.parent {
            return false;
        }
        match (&mut last.symbol, &item.symbol) {
            (NodeSymbol::Pruned(count), NodeSymbol::Pruned(more)) => *count += more,
            (NodeSymbol::Untried, NodeSymbol::Untried) => {}
            _ => return false,
        }
        last.progress = last.progress.max(item.progress);
        last.squares.extend(&item.squares);
        true
    }
}
