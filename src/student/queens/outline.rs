//! A traced search's tree, in the form that the tree pane draws.

use super::exploration::{Exploration, Trial};
use crate::engine::{Outline, OutlineNode, Square};

impl Exploration {
    /// The largest subtree with at most `max_leaves` that holds the end of `path`.
    pub fn outline(&self, path: &[Square], max_leaves: usize, all_refused: bool) -> Outline {
        let (mut root, mut top) = (None, 0);
        loop {
            let outline = self.below(root, path, all_refused);
            let is_next = |(_, trial): &(usize, &Trial)| {
                trial.parent == root && trial.square == path.get(top).copied()
            };
            match self.kept().find(is_next) {
                Some((next, _)) if outline.leaves() > max_leaves && top + 1 < path.len() => {
                    (root, top) = (Some(next), top + 1);
                }
                _ => return outline,
            }
        }
    }

    /// Refused squares are most of a tree, so they are kept only along the path, unless all are wanted.
    fn below(&self, root: Option<usize>, path: &[Square], all_refused: bool) -> Outline {
        let top = root.map_or(0, |root| self.trials[root].before + 1);
        let mut nodes = vec![OutlineNode { depth: top, ..OutlineNode::default() }];
        // For each depth below the root, its newest node, and whether that is on the path.
        let mut open = vec![(0, true)];
        let trials = self.trials.iter().enumerate().skip(root.map_or(0, |root| root + 1));
        for (index, trial) in trials.take_while(|(_, trial)| trial.before >= top) {
            let (Some(square), Some(&(parent, is_on_path))) =
                (trial.square, open.get(trial.before - top))
            else {
                continue;
            };
            let (depth, is_refused) = (trial.before + 1, trial.stretch.kept_at.is_none());
            if is_refused && !is_on_path && !all_refused {
                continue;
            }
            open.truncate(depth - top);
            open.push((nodes.len(), is_on_path && path.get(trial.before) == Some(&square)));
            nodes[parent].has_children |= !is_refused;
            let is_solution = self.is_solution(index);
            nodes.push(OutlineNode {
                parent,
                depth,
                square,
                is_refused,
                is_solution,
                has_children: false,
            });
        }
        Outline { top, nodes, is_cut: false }
    }
}
