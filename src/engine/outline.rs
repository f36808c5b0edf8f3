//! The part of the search tree around the current path, found by running a scout through it.

use super::{Event, Run, Square};

/// Holds the whole tree of N=8, and takes a fraction of a millisecond.
const MAX_STEPS: u64 = 20_000;

pub struct Outline {
    /// How many queens stand above its root.
    pub top: usize,
    /// Depth first, the root first.
    pub nodes: Vec<Node>,
    /// Whether the tree goes on below its lowest nodes.
    pub is_cut: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub parent: usize,
    /// 0 for the root of the whole tree.
    pub depth: usize,
    pub square: Square,
    pub is_refused: bool,
    pub is_solution: bool,
    /// Whether a queen is placed below it.
    pub has_children: bool,
}

impl Outline {
    /// The largest subtree with at most `max_leaves` that holds the end of `path`. Failing that,
    /// the top levels of the smallest. The run must have levels. Refused squares are most of a tree,
    /// so they are kept only below the queens for which `shows_refused` holds.
    pub fn around(
        run: &Run,
        path: &[Square],
        max_leaves: usize,
        shows_refused: impl Fn(&[Square]) -> bool,
    ) -> Outline {
        let start = Run::scout(run.search());
        let must_be_whole = path.is_empty() || !run.can_be_scouted();
        let scouts =
            if must_be_whole { vec![start] } else { descend(start, &path[..path.len() - 1]) };
        let mut best = None;
        for scout in scouts.iter().rev() {
            match explore(scout.clone(), usize::MAX, &shows_refused) {
                Some(outline) if best.is_none() || outline.leaves() <= max_leaves => {
                    best = Some(outline)
                }
                _ => break,
            }
        }
        let deepest = &scouts[scouts.len() - 1];
        let top_levels = || {
            [3, 2, 1].into_iter().find_map(|levels| {
                explore(deepest.clone(), levels, &shows_refused)
                    .filter(|cut| levels == 1 || cut.leaves() <= 4 * max_leaves)
            })
        };
        best.or_else(top_levels).expect("one level takes few steps")
    }

    pub fn leaves(&self) -> usize {
        self.nodes.iter().filter(|node| !node.is_refused && !node.has_children).count()
    }
}

/// A scout at the root, and one just after the placing of each queen of `path`.
fn descend(mut scout: Run, path: &[Square]) -> Vec<Run> {
    let mut scouts = vec![scout.clone()];
    for &queen in path {
        loop {
            match scout.step().expect("the path is in the tree") {
                Event::Place(square) if square == queen => break,
                Event::Place(_) => scout.cut_subtree(),
                _ => {}
            }
        }
        scouts.push(scout.clone());
    }
    scouts
}

/// So many `levels` below the scout's newest queen, unless that takes too long.
fn explore(
    mut scout: Run,
    levels: usize,
    shows_refused: &impl Fn(&[Square]) -> bool,
) -> Option<Outline> {
    let (top, first_step) = (scout.queens().len(), scout.steps());
    let root = Node {
        depth: top,
        square: scout.queens().last().copied().unwrap_or_default(),
        ..Node::default()
    };
    let (mut nodes, mut open, mut is_cut) = (vec![root], 0, false);
    while let Some(event) = scout.step() {
        if scout.steps() - first_step > MAX_STEPS {
            return None;
        }
        let child =
            |square| Node { parent: open, depth: nodes[open].depth + 1, square, ..Node::default() };
        match event {
            Event::Reject(square, _) if shows_refused(scout.queens()) => {
                nodes.push(Node { is_refused: true, ..child(square) })
            }
            Event::Place(square) => {
                nodes.push(child(square));
                nodes[open].has_children = true;
                open = nodes.len() - 1;
                if nodes[open].depth - top == levels && nodes[open].depth < scout.search().n {
                    scout.cut_subtree();
                    is_cut = true;
                }
            }
            Event::Solution => nodes[open].is_solution = true,
            Event::Unplace(_) if open == 0 => break,
            Event::Unplace(_) => open = nodes[open].parent,
            _ => {}
        }
    }
    Some(Outline { top, nodes, is_cut })
}
