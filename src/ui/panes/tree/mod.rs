//! The state-space tree: whole if it fits, or else folded around the current path.

mod folded;
mod whole;

use ratatui::style::Style;

use crate::engine::Run;
use crate::ui::canvas::Canvas;

pub fn draw(pane: &mut Canvas, run: &Run) {
    let Some(tree) = run.tree() else { return };
    let mut inner = pane.frame(pane.word("pane.tree"));
    let legend = if whole::draw(&mut inner, run) {
        "pane.tree-whole"
    } else {
        folded::draw(&mut inner, run, tree);
        "pane.tree-folded"
    };
    pane.footnote(pane.word(legend), pane.theme.dim);
}

/// Joins a parent to the columns of its children, in one row.
fn fork(canvas: &mut Canvas, y: usize, parent: usize, children: &[usize], style: Style) {
    let (Some(&first), Some(&last)) = (children.first(), children.last()) else { return };
    let (left, right) = (first.min(parent), last.max(parent));
    for x in left..=right {
        let symbols = match (x == parent, children.contains(&x)) {
            (true, true) => ["│", "├", "┤", "┼"],
            (true, false) => ["│", "╰", "╯", "┴"],
            (false, true) => ["│", "╭", "╮", "┬"],
            (false, false) => ["─"; 4],
        };
        canvas.put(x, y, symbols[usize::from(x < right) + 2 * usize::from(x > left)], style);
    }
}

/// The edge of the current path, over a fork that is already drawn.
fn edge(canvas: &mut Canvas, y: usize, parent: usize, child: usize) {
    let style = canvas.theme.accent;
    canvas.put(parent.min(child), y, &"━".repeat(parent.abs_diff(child)), style);
    let (at_parent, at_child) =
        [("┛", "┏"), ("┃", "┃"), ("┗", "┓")][(child.cmp(&parent) as isize + 1) as usize];
    canvas.put(parent, y, at_parent, style);
    canvas.put(child, y, at_child, style);
}
