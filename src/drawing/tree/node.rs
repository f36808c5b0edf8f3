//! As much of the tree as is known, and how far the search has come with each node.

use std::iter::Peekable;

use nqueens_engine::describe::{Level, Moment};
use nqueens_engine::{Event, Outline, OutlineNode, Run, Square, choices};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    #[default]
    Ahead,
    Done,
    OnPath,
    /// The step on screen is about it.
    Current,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    /// Too far ahead to be worked out.
    #[default]
    Unknown,
    Refused,
    Placed,
}

#[derive(Debug, Default)]
pub struct TreeNode {
    pub square: Square,
    pub outcome: Fate,
    pub progress: Reach,
    /// The queens placed in its subtree, its own included, where that is known.
    pub size: Option<u64>,
    /// Whether it is a solution, or there is one below it.
    pub has_solution: bool,
    /// In the order of the search. Empty also where they are not known.
    pub children: Vec<TreeNode>,
}

impl TreeNode {
    /// The root of the tree, where `path` leads to the step's node. Without an outline, only the
    /// nodes on the path and beside it are known.
    pub fn root(
        run: &Run,
        moment: &Moment,
        path: &[Square],
        outline: Option<&Outline>,
    ) -> TreeNode {
        let levels: Vec<_> = moment.state.levels.iter().copied().chain(moment.used_up).collect();
        let mut root = Builder { run, moment, levels: &levels, path, outline }.on_path(0);
        if run.is_finished() && path.is_empty() {
            root.mark_all(Reach::Done);
        } else {
            root.mark_path(run, path, &levels);
        }
        root
    }

    pub fn of_outline(outline: &Outline) -> TreeNode {
        TreeNode::nest(&outline.nodes[0], &mut outline.nodes[1..].iter().peekable())
    }

    /// Takes its descendants from the start of `rest`.
    fn nest<'a>(
        node: &OutlineNode,
        rest: &mut Peekable<impl Iterator<Item = &'a OutlineNode>>,
    ) -> TreeNode {
        let mut children = Vec::new();
        while let Some(child) = rest.next_if(|next| next.depth > node.depth) {
            children.push(TreeNode::nest(child, rest));
        }
        let below: u64 = children.iter().filter_map(|child| child.size).sum();
        TreeNode {
            square: node.square,
            outcome: if node.is_refused { Fate::Refused } else { Fate::Placed },
            progress: Reach::Ahead,
            size: Some(below + u64::from(!node.is_refused)),
            has_solution: node.is_solution || children.iter().any(|child| child.has_solution),
            children,
        }
    }

    pub fn mark_all(&mut self, progress: Reach) {
        self.progress = progress;
        self.children.iter_mut().for_each(|child| child.mark_all(progress));
    }

    /// `path` and `levels` start below this node.
    fn mark_path(&mut self, run: &Run, path: &[Square], levels: &[Level]) {
        let Some((&next, rest)) = path.split_first() else {
            self.progress = Reach::Current;
            let tried = levels.first().map_or(0, |level| level.tried);
            for child in &mut self.children {
                if tried >> run.search().order.locate(child.square).1 & 1 == 1 {
                    child.mark_all(Reach::Done);
                }
            }
            return;
        };
        self.progress = Reach::OnPath;
        for child in &mut self.children {
            if child.square == next {
                return child.mark_path(run, rest, levels.get(1..).unwrap_or_default());
            }
            child.mark_all(Reach::Done);
        }
    }

    /// How many queens are placed at each depth below it.
    pub fn profile(&self) -> Vec<usize> {
        let (mut profile, mut row) = (Vec::new(), vec![self]);
        loop {
            let children = row.iter().flat_map(|node| &node.children);
            row = children.filter(|child| child.outcome == Fate::Placed).collect();
            if row.is_empty() {
                return profile;
            }
            profile.push(row.len());
        }
    }
}

struct Builder<'a> {
    run: &'a Run,
    moment: &'a Moment,
    levels: &'a [Level],
    path: &'a [Square],
    outline: Option<&'a Outline>,
}

impl Builder<'_> {
    fn on_path(&self, depth: usize) -> TreeNode {
        if let Some(outline) = self.outline.filter(|outline| outline.top == depth) {
            return TreeNode::of_outline(outline);
        }
        let square = depth.checked_sub(1).map(|above| self.path[above]).unwrap_or_default();
        let is_end = depth == self.path.len();
        let is_refused =
            is_end && depth > 0 && matches!(self.moment.event, Some(Event::Reject(..)));
        let mut node = TreeNode { square, outcome: Fate::Placed, ..TreeNode::default() };
        if is_refused {
            node.outcome = Fate::Refused;
        } else if let Some(&level) = self.levels.get(depth) {
            let squares = choices(level.squares | level.tried);
            node.children = squares.map(|choice| self.child(depth, level, choice)).collect();
        } else if depth == 0 {
            node.children.resize_with(self.run.search().n, TreeNode::default);
        }
        node.has_solution = is_end && self.moment.event == Some(Event::Solution);
        node
    }

    /// A square of a call that is on the stack.
    fn child(&self, depth: usize, level: Level, choice: usize) -> TreeNode {
        let square = self.run.search().order.square(level.index, choice);
        if self.path.get(depth) == Some(&square) {
            return self.on_path(depth + 1);
        }
        let mut node = TreeNode { square, ..TreeNode::default() };
        if level.searched >> choice & 1 == 1 {
            let subtree = self.run.tree().and_then(|tree| tree.subtree(depth, choice));
            node.outcome = Fate::Placed;
            node.size = subtree.map(|subtree| subtree.nodes);
            node.has_solution = subtree.is_some_and(|subtree| subtree.has_solution);
        } else if level.tried >> choice & 1 == 1 {
            node.outcome = Fate::Refused;
        }
        node
    }
}
