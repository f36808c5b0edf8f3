//! A traced search's tree, in the form that the tree pane draws.

use super::exploration::Exploration;
use crate::engine::{Outline, OutlineNode};

impl Exploration {
    pub fn outline(&self) -> Outline {
        let mut nodes = vec![OutlineNode::default()];
        // How many queens stand on the board, as far as the nodes so far show.
        let mut standing = 0;
        for (index, trial) in self.trials.iter().enumerate() {
            let Some(square) = trial.square.filter(|_| trial.before <= standing) else {
                standing = standing.min(trial.before);
                continue;
            };
            let (depth, is_refused) = (trial.before + 1, trial.stretch.kept_at.is_none());
            standing = if is_refused { trial.before } else { depth };
            let is_solution = self.is_solution(index);
            nodes.push(OutlineNode { depth, square, is_refused, is_solution });
        }
        Outline { top: 0, nodes }
    }
}
