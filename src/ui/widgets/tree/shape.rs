//! Where each node of the tree goes, and how far the search has come with it.

use crate::engine::describe::Moment;
use crate::engine::{Event, Outline, Run, Square, choices};
use crate::student::queens::Exploration;

/// Up to this N every node has the place that it would have in the unpruned tree, so that the
/// trees of different algorithms can be compared.
pub const LARGEST_ON_GROUND: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Ahead,
    Done,
    OnPath,
    /// The step on screen is about it.
    Current,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Refused,
    Placed,
    Solution,
    /// A finished subtree that is not drawn, and whether it has a solution.
    Folded(bool),
}

pub struct Point {
    /// From 0 at the left to 1 at the right.
    pub x: f64,
    pub depth: usize,
    pub parent: Option<usize>,
    pub square: Square,
    pub kind: Kind,
    pub progress: Progress,
}

impl Point {
    /// Where several share a cell, the highest is the one that is seen.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.progress, self.kind == Kind::Solution, self.kind != Kind::Refused)
    }
}

pub struct Shape {
    pub points: Vec<Point>,
    /// The depth from which the tree is drawn in full, and the lowest that is drawn.
    pub top: usize,
    pub bottom: usize,
    pub is_cut: bool,
}

impl Shape {
    pub fn new(
        run: &Run,
        moment: &Moment,
        traced: Option<&Exploration>,
        max_leaves: usize,
    ) -> Shape {
        let n = run.search().n;
        let path = moment.path();
        let is_whole = n <= LARGEST_ON_GROUND || run.is_finished();
        let shows_refused = |queens: &[Square]| n <= LARGEST_ON_GROUND || path.starts_with(queens);
        let around = if is_whole { &[] } else { &path[..] };
        let outline = match traced {
            Some(traced) => traced.outline(around, max_leaves, n <= LARGEST_ON_GROUND),
            None => Outline::around(run, around, max_leaves, shows_refused),
        };
        let bottom = outline.nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        let bottom = if n <= 8 && !outline.is_cut { n } else { bottom };
        let mut shape =
            Shape { points: Vec::new(), top: outline.top, bottom, is_cut: outline.is_cut };
        shape.add_ancestors(run, moment, &path);
        shape.add_outline(run, moment, &path, &outline);
        shape
    }

    /// The squares from the root down to a point.
    pub fn path_to<'a>(&'a self, point: &'a Point) -> Vec<Square> {
        let upwards = std::iter::successors(Some(point), |point| Some(&self.points[point.parent?]));
        let mut path: Vec<_> = upwards.take(point.depth).map(|point| point.square).collect();
        path.reverse();
        path
    }

    /// The path from the root down to the outline, with what each call on it has tried.
    fn add_ancestors(&mut self, run: &Run, moment: &Moment, path: &[Square]) {
        let (search, mut parent) = (run.search(), 0);
        let root = Point {
            x: 0.5,
            depth: 0,
            parent: None,
            square: Square::default(),
            kind: Kind::Placed,
            progress: Progress::OnPath,
        };
        self.points.push(root);
        for (depth, level) in moment.state.levels.iter().enumerate().take(self.top) {
            let above = Some(parent);
            for choice in choices(level.tried) {
                let square = search.order.square(level.index, choice);
                let subtree = run.tree().and_then(|tree| tree.subtree(depth, choice));
                let (kind, progress) = if square == path[depth] {
                    parent = self.points.len();
                    (Kind::Placed, Progress::OnPath)
                } else if let Some(subtree) = subtree {
                    (Kind::Folded(subtree.has_solution), Progress::Done)
                } else if level.searched >> choice & 1 == 1 {
                    (Kind::Folded(false), Progress::Done)
                } else {
                    (Kind::Refused, Progress::Done)
                };
                let x = (choice as f64 + 0.5) / search.n as f64;
                self.points.push(Point {
                    x,
                    depth: depth + 1,
                    parent: above,
                    square,
                    kind,
                    progress,
                });
            }
        }
    }

    fn add_outline(&mut self, run: &Run, moment: &Moment, path: &[Square], outline: &Outline) {
        let nodes = &outline.nodes;
        let places = if run.search().n <= LARGEST_ON_GROUND {
            on_ground(run, outline)
        } else {
            spread(outline)
        };
        // The outline's root is the last of the ancestors, and its nodes follow in order.
        let root = self.points.len() - 1;
        let mut on_path = 0;
        let mut is_past = !path.is_empty() || run.is_finished();
        for (index, node) in nodes.iter().enumerate().skip(1) {
            let is_on_path =
                node.parent == on_path && path.get(node.depth - 1) == Some(&node.square);
            let progress = if is_on_path {
                on_path = index;
                if node.depth == path.len() { Progress::Current } else { Progress::OnPath }
            } else {
                // What lies below the end of the path is done only once its call has returned.
                let has_arrived = nodes[on_path].depth == path.len() && !path.is_empty();
                let has_returned =
                    matches!(moment.event, Some(Event::Unplace(_))) || moment.left_call.is_some();
                if has_arrived && !(has_returned && node.depth > path.len()) {
                    is_past = false;
                }
                if is_past { Progress::Done } else { Progress::Ahead }
            };
            let is_reported = progress == Progress::Done
                || (progress == Progress::Current
                    && matches!(moment.event, Some(Event::Solution | Event::Unplace(_))));
            let kind = if node.is_refused {
                Kind::Refused
            } else if node.is_solution && is_reported {
                Kind::Solution
            } else {
                Kind::Placed
            };
            let (x, depth, square) = (places[index], node.depth, node.square);
            self.points.push(Point {
                x,
                depth,
                parent: Some(root + node.parent),
                square,
                kind,
                progress,
            });
        }
        if root == 0 {
            self.points[0].x = places[0];
        }
    }
}

/// Each node in the middle of its share of the unpruned tree.
fn on_ground(run: &Run, outline: &Outline) -> Vec<f64> {
    let n = run.search().n as f64;
    let mut places = vec![0.5];
    for node in &outline.nodes[1..] {
        let (choice, share) =
            (run.search().order.locate(node.square).1 as f64, n.powi(-(node.depth as i32)));
        places.push(places[node.parent] + (choice + 0.5 - n / 2.0) * share);
    }
    places
}

/// The leaves evenly spread, and each node over the middle of its own. Refused squares take no
/// room: they stand under their parent.
fn spread(outline: &Outline) -> Vec<f64> {
    let nodes = &outline.nodes;
    let mut spans = vec![(f64::MAX, f64::MIN); nodes.len()];
    let (leaves, mut seen) = (outline.leaves() as f64, 0.0);
    for (span, node) in spans.iter_mut().zip(nodes) {
        if !node.is_refused && !node.has_children {
            *span = ((seen + 0.5) / leaves, (seen + 0.5) / leaves);
            seen += 1.0;
        }
    }
    for (index, node) in nodes.iter().enumerate().skip(1).rev() {
        spans[node.parent] =
            (spans[node.parent].0.min(spans[index].0), spans[node.parent].1.max(spans[index].1));
    }
    let middle = |index: usize| f64::midpoint(spans[index].0, spans[index].1);
    nodes
        .iter()
        .enumerate()
        .map(|(index, node)| middle(if node.is_refused { node.parent } else { index }))
        .collect()
}
