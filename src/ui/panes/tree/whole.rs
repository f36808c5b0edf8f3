//! A small tree in full, as a textbook draws it. Every node has its place from the first step.

use super::{edge, fork};
use crate::engine::{Event, Run};
use crate::ui::canvas::Canvas;

/// A longer run has more leaves than any window has columns.
const MAX_STEPS: u64 = 1_000;

#[derive(Default)]
struct Node {
    depth: usize,
    choice: usize,
    parent: usize,
    children: Vec<usize>,
    /// The steps at which it is reached, reported as a solution, and left. A pruned one is never left.
    reached: u64,
    solved: Option<u64>,
    left: Option<u64>,
    x: usize,
}

/// Every node in depth-first order, the root first.
fn explore(run: &Run) -> Option<Vec<Node>> {
    let mut scout = Run::new(run.search());
    let mut nodes = vec![Node { left: Some(u64::MAX), ..Node::default() }];
    let mut open = 0;
    while let Some(event) = scout.step() {
        let step = Some(scout.steps()).filter(|&step| step <= MAX_STEPS)?;
        match event {
            Event::Place(square) | Event::Reject(square, _) => {
                let ((level, choice), index) = (run.search().order.locate(square), nodes.len());
                nodes[open].children.push(index);
                nodes.push(Node {
                    depth: level + 1,
                    choice,
                    parent: open,
                    reached: step,
                    ..Node::default()
                });
                if let Event::Place(_) = event {
                    open = index;
                }
            }
            Event::Solution => nodes[open].solved = Some(step),
            Event::Discard => {}
            Event::Unplace(_) => {
                nodes[open].left = Some(step);
                open = nodes[open].parent;
            }
        }
    }
    Some(nodes)
}

/// Gives each leaf a column, with the spare ones between families, and puts parents above.
fn spread(nodes: &mut [Node], width: usize) -> Option<()> {
    let leaves: Vec<_> =
        (0..nodes.len()).filter(|&index| nodes[index].children.is_empty()).collect();
    let pitch = (width / leaves.len()).min(4).checked_sub(1)? + 1;
    let breaks: Vec<_> =
        leaves.windows(2).map(|pair| nodes[pair[0]].parent != nodes[pair[1]].parent).collect();
    let families = breaks.iter().filter(|&&is_break| is_break).count();
    let spare = width - (leaves.len() - 1) * pitch - 1;
    let used = spare.min(3 * families);
    for (slot, &leaf) in leaves.iter().enumerate() {
        let passed = breaks[..slot].iter().filter(|&&is_break| is_break).count();
        nodes[leaf].x = (spare - used) / 2 + slot * pitch + passed * used / families.max(1);
    }
    for index in (0..nodes.len()).rev() {
        if let (Some(&first), Some(&last)) =
            (nodes[index].children.first(), nodes[index].children.last())
        {
            nodes[index].x = (nodes[first].x + nodes[last].x) / 2;
        }
    }
    Some(())
}

/// Draws nothing, and says so, if the tree does not fit.
pub fn draw(canvas: &mut Canvas, run: &Run) -> bool {
    let (theme, n, now) = (canvas.theme, run.search().n, run.steps());
    let pitch = (canvas.height().saturating_sub(1) / n).min(5);
    let Some(mut nodes) = (pitch >= 2 && n < 10).then(|| explore(run)).flatten() else {
        return false;
    };
    if spread(&mut nodes, canvas.width()).is_none() {
        return false;
    }
    let top = (canvas.height() - 1 - n * pitch) / 2;
    let row = |node: &Node| top + node.depth * pitch;
    let is_on_path = |node: &Node| {
        node.reached == now || (node.reached < now && node.left.is_some_and(|left| left >= now))
    };
    for node in nodes.iter().filter(|node| node.reached <= now) {
        let seen: Vec<_> = node
            .children
            .iter()
            .map(|&child| &nodes[child])
            .filter(|child| child.reached <= now)
            .collect();
        let fork_row = row(node) + pitch / 2;
        fork(
            canvas,
            fork_row,
            node.x,
            &seen.iter().map(|child| child.x).collect::<Vec<_>>(),
            theme.border,
        );
        for child in seen
            .iter()
            .filter(|child| !is_on_path(child))
            .chain(seen.iter().filter(|child| is_on_path(child)))
        {
            let (stem, style) =
                if is_on_path(child) { ("┃", theme.accent) } else { ("│", theme.border) };
            for y in row(node) + 1..row(child) {
                match y.cmp(&fork_row) {
                    std::cmp::Ordering::Less => _ = canvas.put(node.x, y, stem, style),
                    std::cmp::Ordering::Equal if is_on_path(child) => {
                        edge(canvas, y, node.x, child.x)
                    }
                    std::cmp::Ordering::Equal => {}
                    std::cmp::Ordering::Greater => _ = canvas.put(child.x, y, stem, style),
                }
            }
        }
    }
    for node in &nodes {
        let label = (node.choice + canvas.prefs.base).to_string();
        let (symbol, style) = match node {
            Node { depth: 0, .. } => ("●", theme.accent),
            _ if node.reached > now => ("·", theme.dim),
            Node { left: None, .. } => {
                ("✗", if node.reached == now { theme.rejected } else { theme.bad })
            }
            _ if node.solved.is_some_and(|solved| solved <= now) => ("◆", theme.placed),
            _ if node.left == Some(now) => (&*label, theme.removed),
            _ if is_on_path(node) => (&*label, theme.current),
            _ => (&*label, theme.strong),
        };
        canvas.put(node.x, row(node), symbol, style);
    }
    true
}
