//! Builds the known part of the search tree, and records the search's progress at each node.

use std::iter::Peekable;

use nqueens_engine::describe::{LevelProgress, Snapshot};
use nqueens_engine::{Event, OutlineNode, Run, Square, SubtreeOutline, set_bit_indices};

/// How far the search has progressed with a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum NodeProgress {
    #[default]
    NotReached,
    Done,
    OnPath,
    /// The current step is about this node.
    Current,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NodeStatus {
    /// The node is too far ahead of the search for its status to be computed.
    #[default]
    Unknown,
    Rejected,
    Placed,
}

#[derive(Debug, Default)]
pub struct TreeNode {
    pub square: Square,
    pub status: NodeStatus,
    pub progress: NodeProgress,
    /// The number of queens placed in this node's subtree, including its own queen, if known.
    pub size: Option<u64>,
    /// Whether this node or any of its descendants is a solution.
    pub has_solution: bool,
    /// The child nodes in search order. The list is also empty if the children are not known.
    pub children: Vec<TreeNode>,
    /// Whether the user has opened or closed the node, if they have done either.
    pub is_open: Option<bool>,
}

impl TreeNode {
    /// Builds the tree and returns its root. `path` leads to the node of the current step. If no
    /// `SubtreeOutline` (a precomputed list of a subtree's nodes) is given, the tree holds only the
    /// nodes on the path and their siblings.
    pub fn build(
        run: &Run,
        snapshot: &Snapshot,
        path: &[Square],
        outline: Option<&SubtreeOutline>,
    ) -> TreeNode {
        let levels: Vec<_> =
            snapshot.state.levels.iter().copied().chain(snapshot.exhausted_level).collect();
        let mut root =
            TreeBuilder { run, snapshot, levels: &levels, path, outline }.build_path_node(0);
        if run.is_finished() && path.is_empty() {
            root.set_subtree_progress(NodeProgress::Done);
        } else {
            root.set_progress_along_path(run, path, &levels);
        }
        root
    }

    pub fn from_outline(outline: &SubtreeOutline) -> TreeNode {
        TreeNode::build_subtree(&outline.nodes[0], &mut outline.nodes[1..].iter().peekable())
    }

    /// Builds the subtree of `node`, consuming its descendants from the front of `rest`.
    fn build_subtree<'a>(
        node: &OutlineNode,
        rest: &mut Peekable<impl Iterator<Item = &'a OutlineNode>>,
    ) -> TreeNode {
        let mut children = Vec::new();
        while let Some(child) = rest.next_if(|next| next.depth > node.depth) {
            children.push(TreeNode::build_subtree(child, rest));
        }
        let descendants: u64 = children.iter().filter_map(|child| child.size).sum();
        let size = if node.is_rejected { descendants } else { descendants + 1 };
        TreeNode {
            square: node.square,
            status: if node.is_rejected { NodeStatus::Rejected } else { NodeStatus::Placed },
            progress: NodeProgress::NotReached,
            size: Some(size),
            has_solution: node.is_solution || children.iter().any(|child| child.has_solution),
            children,
            is_open: None,
        }
    }

    pub fn set_subtree_progress(&mut self, progress: NodeProgress) {
        self.progress = progress;
        for child in &mut self.children {
            child.set_subtree_progress(progress);
        }
    }

    /// Marks the search's progress on the nodes along a path. `path` and `levels` both start one
    /// level below this node.
    fn set_progress_along_path(&mut self, run: &Run, path: &[Square], levels: &[LevelProgress]) {
        let Some((&next, rest)) = path.split_first() else {
            self.progress = NodeProgress::Current;
            let tried = levels.first().map_or(0, |level| level.tried);
            for child in &mut self.children {
                let (_, choice) = run.search().order.level_and_choice(child.square);
                if tried >> choice & 1 == 1 {
                    child.set_subtree_progress(NodeProgress::Done);
                }
            }
            return;
        };
        self.progress = NodeProgress::OnPath;
        for child in &mut self.children {
            if child.square == next {
                return child.set_progress_along_path(
                    run,
                    rest,
                    levels.get(1..).unwrap_or_default(),
                );
            }
            child.set_subtree_progress(NodeProgress::Done);
        }
    }

    pub fn child_on_path(&self) -> Option<&TreeNode> {
        self.children.iter().find(|child| child.progress >= NodeProgress::OnPath)
    }

    /// Returns this node and its descendants along `path`, as far as they are known.
    pub fn nodes_along(&self, path: &[Square]) -> Vec<&TreeNode> {
        let mut nodes = vec![self];
        for &square in path {
            let children = &nodes[nodes.len() - 1].children;
            let Some(next) = children.iter().find(|child| child.square == square) else { break };
            nodes.push(next);
        }
        nodes
    }

    /// Returns the number of queens that are placed at each depth below this node.
    pub fn queens_per_depth(&self) -> Vec<usize> {
        let mut counts = Vec::new();
        let mut row = vec![self];
        loop {
            let children = row.iter().flat_map(|node| &node.children);
            row = children.filter(|child| child.status == NodeStatus::Placed).collect();
            if row.is_empty() {
                return counts;
            }
            counts.push(row.len());
        }
    }
}

struct TreeBuilder<'a> {
    run: &'a Run,
    snapshot: &'a Snapshot,
    levels: &'a [LevelProgress],
    path: &'a [Square],
    outline: Option<&'a SubtreeOutline>,
}

impl TreeBuilder<'_> {
    fn build_path_node(&self, depth: usize) -> TreeNode {
        if let Some(outline) = self.outline
            && outline.root_depth == depth
        {
            return TreeNode::from_outline(outline);
        }
        let square = if depth == 0 { Square::default() } else { self.path[depth - 1] };
        let is_end = depth == self.path.len();
        let is_rejected =
            is_end && depth > 0 && matches!(self.snapshot.event, Some(Event::Reject(..)));
        let mut node = TreeNode { square, status: NodeStatus::Placed, ..TreeNode::default() };
        if is_rejected {
            node.status = NodeStatus::Rejected;
        } else if let Some(&level) = self.levels.get(depth) {
            let squares = set_bit_indices(level.squares | level.tried);
            node.children = squares.map(|choice| self.build_child(depth, level, choice)).collect();
        } else if depth == 0 {
            node.children.resize_with(self.run.search().n, TreeNode::default);
        }
        node.has_solution = is_end && self.snapshot.event == Some(Event::Solution);
        node
    }

    /// Builds the node for one candidate square of a call that is on the call stack.
    fn build_child(&self, depth: usize, level: LevelProgress, choice: usize) -> TreeNode {
        let square = self.run.search().order.square(level.index, choice);
        if self.path.get(depth) == Some(&square) {
            return self.build_path_node(depth + 1);
        }
        let mut node = TreeNode { square, ..TreeNode::default() };
        if level.searched >> choice & 1 == 1 {
            let subtree = self.run.tree().and_then(|tree| tree.subtree(depth, choice));
            node.status = NodeStatus::Placed;
            node.size = subtree.map(|subtree| subtree.nodes);
            node.has_solution = subtree.is_some_and(|subtree| subtree.has_solution);
        } else if level.tried >> choice & 1 == 1 {
            node.status = NodeStatus::Rejected;
        }
        node
    }
}
